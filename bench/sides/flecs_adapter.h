/* What the files of flecs's adapter share. */
#ifndef BENCH_FLECS_ADAPTER_H
#define BENCH_FLECS_ADAPTER_H

#include "states.h"

#include <flecs.h>
#include <stdalign.h>

_Static_assert(FLECS_VERSION_MAJOR == 4 && FLECS_VERSION_MINOR >= 1,
               "needs flecs 4.1 or a later 4.x");

typedef struct FlecsState {
    ecs_id_t tag;
    ecs_table_t *table;
    ecs_query_t *query;
} FlecsState;

typedef struct Flecs {
    ecs_world_t *world;
    ecs_entity_t position, velocity, ballast, extra, tag;
    ecs_entity_t in_group;    /* A relationship, whose targets stand for shared values. */
    ecs_entity_t first_group; /* The targets have consecutive ids. */
    ecs_entity_t acceleration, age, health; /* Zero outside the frame workloads. */
    ecs_entity_t prefab, matrix;
    ecs_query_t *query, *children;
    const ecs_entity_t *entities; /* The trial's array, or flecs's own after a bulk call. */
    uint32_t passes;
    FlecsState states[STATES];
    ecs_entity_t targets;
    ecs_table_t *units;   /* Of those without a link. */
    ecs_query_t *sources; /* Null unless `targets` is DontFragment. */
    struct FlecsGame *game;
} Flecs;

/* Ids in the low range get flecs's fastest lookups and table edges. */
static inline ecs_entity_t low_id(ecs_world_t *world) {
    return ecs_entity_init(world, &(ecs_entity_desc_t){.use_low_id = true});
}

static inline ecs_entity_t component(ecs_world_t *world, ecs_size_t size) {
    return ecs_component_init(
        world, &(ecs_component_desc_t){.entity = low_id(world),
                                       .type = {.size = size, .alignment = alignof(float)}});
}

Step flecs_side_prepare_frame, flecs_side_prepare_idle, flecs_side_run_frame;
Step flecs_side_prepare_states, flecs_side_run_states;
Step flecs_side_prepare_links, flecs_side_prepare_sparse_links, flecs_side_run_links;
Step flecs_side_prepare_names, flecs_side_find_names;
Step flecs_side_register_game, flecs_side_populate_game, flecs_side_prepare_game;
Step flecs_side_prepare_serial_game, flecs_side_play_game;
Step flecs_side_get_mixed, flecs_side_create_mixed;
Step flecs_side_prepare_prefab, flecs_side_instantiate;
Step flecs_side_prepare_changes, flecs_side_run_changes;
Step flecs_side_prepare_trees, flecs_side_place_trees;

/* In the update phase, with a cached query. */
void flecs_side_create_system(ecs_world_t *world, ecs_system_desc_t *desc);

void flecs_side_read_game(const Flecs *flecs, ecs_entity_t entity, Row *row);
void flecs_side_read_matrix(const Flecs *flecs, ecs_entity_t entity, Row *row);
void flecs_side_read_children(const Flecs *flecs, ecs_entity_t root, Row *row);

#endif
