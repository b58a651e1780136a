/* Finding paths on Shoal. */
#include "names.h"
#include "shoal_adapter.h"

void shoal_side_prepare_names(Trial *trial) {
    const Shoal *shoal = trial->world;
    const shoal_entity *entities = trial->entities;
    const uint32_t fan = names_fan(trial->scene);
    for (uint32_t i = 0; i < trial->scene->shape.count; i++) {
        const NameText name = name_of(i, fan);
        if (i >= fan) shoal_set_parent(shoal->world, entities[i], entities[named_parent(i, fan)]);
        shoal_add(shoal->world, entities[i], shoal_named(name.text));
    }
    names_deal_paths(trial);
}

/* The entities were spawned together, so their indices are consecutive. */
void shoal_side_find_names(Trial *trial) {
    shoal_world *world = ((const Shoal *)trial->world)->world;
    const NameText *paths = trial->scratch;
    const uint32_t first = ((const shoal_entity *)trial->entities)->index;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < trial->scene->shape.count; i++)
        sum += observe_found(i, shoal_find(world, (shoal_entity){0}, paths[i].text).index - first);
    trial->observed = sum;
}
