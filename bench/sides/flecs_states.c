/* A state machine on flecs: a plain tag for each state, and so a table for each. */
#include "flecs_adapter.h"

void flecs_side_prepare_states(Trial *trial) {
    Flecs *flecs = trial->world;
    ecs_world_t *world = flecs->world;
    for (uint32_t state = 0; state < STATES; state++) {
        FlecsState *made = &flecs->states[state];
        made->tag = low_id(world);
        made->table = ecs_table_add_id(world, ecs_get_table(world, flecs->entities[0]), made->tag);
        made->query = ecs_query_init(
            world, &(ecs_query_desc_t){.terms = {{.id = flecs->position},
                                                 {.id = flecs->velocity, .inout = EcsIn},
                                                 {.id = made->tag}},
                                       .cache_kind = EcsQueryCacheAll});
    }
    for (uint32_t i = 0; i < trial->scene->shape.count; i++)
        ecs_add_id(world, flecs->entities[i], flecs->states[trial->states[i]].tag);
}

/* One move to a known table, in place of a removal and an addition. */
static void switch_state(Trial *trial, uint32_t unit, uint32_t from, uint32_t to) {
    Flecs *flecs = trial->world;
    ecs_commit(flecs->world, flecs->entities[unit], NULL, flecs->states[to].table,
               &(ecs_type_t){&flecs->states[to].tag, 1},
               &(ecs_type_t){&flecs->states[from].tag, 1});
}

void flecs_side_run_states(Trial *trial) {
    const Flecs *flecs = trial->world;
    for (StateChanges changes = states_begin(trial); states_next(&changes);)
        switch_state(trial, changes.unit, changes.from, changes.to);
    for (uint32_t state = 0; state < STATES; state++) {
        ecs_iter_t table = ecs_query_iter(flecs->world, flecs->states[state].query);
        while (ecs_query_next(&table))
            states_act_all(ecs_field(&table, Position, 0), ecs_field(&table, Velocity, 1),
                           (size_t)table.count, state);
    }
}
