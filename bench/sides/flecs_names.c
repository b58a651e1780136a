/* Finding paths on flecs. */
#include "flecs_adapter.h"
#include "names.h"

void flecs_side_prepare_names(Trial *trial) {
    const Flecs *flecs = trial->world;
    const uint32_t fan = names_fan(trial->scene);
    for (uint32_t i = 0; i < trial->scene->shape.count; i++) {
        const NameText name = name_of(i, fan);
        if (i >= fan)
            ecs_set_id(flecs->world, flecs->entities[i], ecs_id(EcsParent), sizeof(EcsParent),
                       &(EcsParent){flecs->entities[named_parent(i, fan)]});
        ecs_set_name(flecs->world, flecs->entities[i], name.text);
    }
    names_deal_paths(trial);
}

/* The entities were made together, so their ids are consecutive. */
void flecs_side_find_names(Trial *trial) {
    const Flecs *flecs = trial->world;
    const NameText *paths = trial->scratch;
    const ecs_entity_t first = flecs->entities[0];
    uint64_t sum = 0;
    for (uint32_t i = 0; i < trial->scene->shape.count; i++)
        sum += observe_found(
            i, ecs_lookup_path_w_sep(flecs->world, 0, paths[i].text, "/", NULL, false) - first);
    trial->observed = sum;
}
