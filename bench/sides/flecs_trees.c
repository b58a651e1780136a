/* flecs's forest, in the hierarchy storage that keeps one table for each depth. */
#include "flecs_adapter.h"
#include "trees.h"

enum { FIELD_POSITION, FIELD_ROTATION, FIELD_SCALE, FIELD_MATRIX, FIELD_FURTHER };

void flecs_side_prepare_trees(Trial *trial) {
    Flecs *flecs = trial->world;
    ecs_world_t *world = flecs->world;
    ecs_entity_t *entities = trial->entities;
    const ecs_entity_t rotation = component(world, sizeof(shoal_rotation));
    const ecs_entity_t scale = component(world, sizeof(shoal_scale));
    flecs->matrix = component(world, sizeof(shoal_matrix));
    for (uint32_t i = 0; i < trial->scene->shape.count; i++) {
        const Local local = scene_local(trial->scene, i);
        const ecs_entity_t entity = entities[i] =
            is_root(i) ? ecs_new(world) : ecs_new_w_parent(world, entities[parent_of(i)], NULL);
        ecs_set_id(world, entity, flecs->position, sizeof local.position, &local.position);
        ecs_set_id(world, entity, rotation, sizeof local.rotation, &local.rotation);
        ecs_set_id(world, entity, scale, sizeof local.scale, &local.scale);
        ecs_add_id(world, entity, flecs->matrix);
        if (is_root(i))
            ecs_set_id(world, entity, flecs->velocity, sizeof(Velocity),
                       &trial->scene->velocities[i]);
    }
    ecs_query_desc_t desc = {.terms = {{.id = flecs->position},
                                       {.id = rotation, .inout = EcsIn},
                                       {.id = scale, .inout = EcsIn},
                                       {.id = flecs->matrix, .inout = EcsOut},
                                       {.id = flecs->velocity, .inout = EcsIn}},
                             .cache_kind = EcsQueryCacheAll};
    flecs->query = ecs_query_init(world, &desc);
    desc.terms[FIELD_FURTHER].id = ecs_id(EcsParent);
    desc.group_by = EcsParentDepth;
    desc.flags = EcsQueryGroupByOrdered;
    flecs->children = ecs_query_init(world, &desc);
}

typedef struct Columns {
    shoal_position *positions;
    const shoal_rotation *rotations;
    const shoal_scale *scales;
    shoal_matrix *matrices;
} Columns;

static Columns columns_of(const ecs_iter_t *table) {
    return (Columns){ecs_field(table, shoal_position, FIELD_POSITION),
                     ecs_field(table, shoal_rotation, FIELD_ROTATION),
                     ecs_field(table, shoal_scale, FIELD_SCALE),
                     ecs_field(table, shoal_matrix, FIELD_MATRIX)};
}

static void place_roots(const ecs_iter_t *table) {
    const Columns own = columns_of(table);
    const Velocity *velocities = ecs_field(table, Velocity, FIELD_FURTHER);
    for (int32_t i = 0, n = table->count; i < n; i++) {
        move_root(&own.positions[i], &velocities[i]);
        own.matrices[i] = compose(&own.positions[i], &own.rotations[i], &own.scales[i]);
    }
}

/* Siblings lie together and share one lookup. The parent's record is quicker than ecs_get_id. */
static void place_children(const Flecs *flecs, const ecs_iter_t *table) {
    const Columns own = columns_of(table);
    const EcsParent *parents = ecs_field(table, EcsParent, FIELD_FURTHER);
    const ecs_table_t *known = NULL;
    const shoal_matrix *column = NULL;
    for (int32_t i = 0, n = table->count; i < n;) {
        const ecs_entity_t parent = parents[i].value;
        const ecs_record_t *record = ecs_record_find(flecs->world, parent);
        if (!column || record->table != known) {
            known = record->table;
            column = ecs_table_get_id(flecs->world, known, flecs->matrix, 0);
        }
        const shoal_matrix *above = &column[ECS_RECORD_TO_ROW(record->row)];
        for (; i < n && parents[i].value == parent; i++)
            place_child(above, &own.positions[i], &own.rotations[i], &own.scales[i],
                        &own.matrices[i]);
    }
}

void flecs_side_place_trees(Trial *trial) {
    const Flecs *flecs = trial->world;
    ecs_iter_t table = ecs_query_iter(flecs->world, flecs->query);
    while (ecs_query_next(&table)) place_roots(&table);
    table = ecs_query_iter(flecs->world, flecs->children);
    while (ecs_query_next(&table)) place_children(flecs, &table);
}

void flecs_side_read_matrix(const Flecs *flecs, ecs_entity_t entity, Row *row) {
    observe_matrix(ecs_get_id(flecs->world, entity, flecs->matrix), row);
}
