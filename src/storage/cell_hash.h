/* Hashes what lasts of values: the same as a save would keep. */
#ifndef SHOAL_STORAGE_CELL_HASH_H
#define SHOAL_STORAGE_CELL_HASH_H

#include "storage/life_cycle.h"

/* Values of any type, or for a buffer its items. */
INTERNAL uint64_t hash_values(const type *component, value_span span, uint64_t seed);

#endif
