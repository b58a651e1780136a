/* The hash of a world's state. */
#ifndef SHOAL_SNAPSHOT_STATE_HASH_H
#define SHOAL_SNAPSHOT_STATE_HASH_H

#include "storage/storage.h"

/* Each type's part is seeded by its name and the parts are summed, so ids play no role. */
INTERNAL uint64_t state_hash(const storage *store);

/* Leaves out padding, and pointer and transient fields. */
INTERNAL uint64_t hash_lasting_values(const type *component, const void *values, uint32_t count,
                                      uint64_t seed);

#endif
