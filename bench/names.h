/* A named tree three deep, and the random paths into it that every side finds.
 *
 * Entities are numbered level by level. The first `fan` are roots, and each entity's `fan` children
 * follow in its turn. A name tells an entity from its siblings only, as in "part3/part40/part7". */
#ifndef BENCH_NAMES_H
#define BENCH_NAMES_H

#include "side.h"

#define NAME_STEM "part"

typedef struct NameText {
    char text[48];
} NameText;

uint32_t names_fan(const Scene *scene);
NameText name_of(uint32_t index, uint32_t fan);

/* Makes the trial's scratch a NameText for each entity: the path of a random leaf. */
void names_deal_paths(Trial *trial);

/* Not for a root. */
static inline uint32_t named_parent(uint32_t index, uint32_t fan) {
    return index / fan - 1;
}

/* For the path of this number, which led to the entity of this index. */
static inline uint64_t observe_found(uint32_t path, uint64_t index) {
    return (path + 1) * index;
}

#endif
