#include "names.h"

#include "process.h"

#include <stdio.h>
#include <stdlib.h>

uint32_t names_fan(const Scene *scene) {
    uint32_t fan = 2;
    while (fan + fan * fan + fan * fan * fan < scene->shape.count) fan++;
    return fan;
}

NameText name_of(uint32_t index, uint32_t fan) {
    NameText name;
    snprintf(name.text, sizeof name.text, NAME_STEM "%u", index % fan);
    return name;
}

void names_deal_paths(Trial *trial) {
    const uint32_t count = trial->scene->shape.count, fan = names_fan(trial->scene);
    const uint32_t first_leaf = fan + fan * fan;
    unsigned short seed[3] = {10, 11, 12};
    NameText *paths = trial->scratch = allocate(count, sizeof *paths);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t leaf = first_leaf + (uint32_t)(erand48(seed) * (count - first_leaf));
        const uint32_t branch = named_parent(leaf, fan);
        snprintf(paths[i].text, sizeof paths[i].text,
                 NAME_STEM "%u/" NAME_STEM "%u/" NAME_STEM "%u", named_parent(branch, fan),
                 branch % fan, leaf % fan);
    }
}
