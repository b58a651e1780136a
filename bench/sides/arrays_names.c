/* The limit for names: no table, since the digits of a path give the entity's index. */
#include "arrays_adapter.h"
#include "names.h"

static uint32_t index_of(const char *path, uint32_t fan) {
    uint32_t first_sibling = 0;
    for (;; path++) {
        uint32_t place = 0;
        for (path += sizeof NAME_STEM - 1; *path >= '0'; path++)
            place = place * 10 + (uint32_t)(*path - '0');
        if (!*path) return first_sibling + place;
        first_sibling = (first_sibling + place + 1) * fan;
    }
}

void arrays_side_find_names(Trial *trial) {
    const NameText *paths = trial->scratch;
    const uint32_t fan = names_fan(trial->scene);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < trial->scene->shape.count; i++)
        sum += observe_found(i, index_of(paths[i].text, fan));
    trial->observed = sum;
}
