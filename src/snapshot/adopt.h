/* Makes an image's chunks the world's: all of them or, without memory, none. */
#ifndef SHOAL_SNAPSHOT_ADOPT_H
#define SHOAL_SNAPSHOT_ADOPT_H

#include "snapshot/image.h"
#include "storage/values.h"

/* Shared values that every partition gets, in place of any that it has. */
typedef struct extra_values {
    const shoal_value *values;
    uint32_t count;
} extra_values;

/* Claims each partition's target, gives each chunk an id and a header that is in no partition, and
 * makes room for the blobs. `remap`, if not null, adjusts a copy of each shared value. */
INTERNAL bool adoption_plan(editor *edit, image *staged, extra_values extras,
                            void (*remap)(image *staged, const type *component, value_span values));
INTERNAL void adoption_abandon(editor *edit, image *staged);

/* The world's chunk for a staged one, after a plan. */
static inline chunk *adopted_chunk(const image *staged, uint32_t index) {
    return chunk_at(staged->store, staged->chunks.items[index].id);
}

/* Once the chunks are attached: stores the blobs, and leaves the image without either. */
INTERNAL void adoption_finish(image *staged);

INTERNAL shoal_status snapshot_install(scheduler *schedule, const call_site *site, image *staged);
INTERNAL shoal_status scene_commit(editor *edit, const call_site *site, image *staged,
                                   extra_values extras);

#endif
