/* flecs, through its C API. */
#include "flecs_adapter.h"
#include "process.h"

#include <stdlib.h>

static void open_world(Trial *trial) {
    Flecs *flecs = trial->world = allocate(1, sizeof *flecs);
    ecs_world_t *world = flecs->world = ecs_mini();
    flecs->position = component(world, sizeof(Position));
    flecs->velocity = component(world, sizeof(Velocity));
    flecs->ballast = component(world, sizeof(Ballast));
    flecs->extra = component(world, sizeof(Extra));
    flecs->tag = low_id(world);
    flecs->in_group = low_id(world);
    flecs->entities = trial->entities;
}

static void close_world(Trial *trial) {
    Flecs *flecs = trial->world;
    if (flecs->query) ecs_query_fini(flecs->query);
    if (flecs->children) ecs_query_fini(flecs->children);
    if (flecs->sources) ecs_query_fini(flecs->sources);
    for (uint32_t state = 0; trial->states && state < STATES; state++)
        ecs_query_fini(flecs->states[state].query);
    ecs_fini(flecs->world);
    free(flecs->game);
    free(flecs);
}

static bool read_row(const Trial *trial, uint32_t index, Row *row) {
    const Flecs *flecs = trial->world;
    const ecs_world_t *world = flecs->world;
    const ecs_entity_t entity = flecs->entities[index];
    if (!ecs_is_alive(world, entity)) return false;
    if (trial->scene->shape.kinds) {
        flecs_side_read_game(flecs, entity, row);
        return true;
    }
    if (trial->scene->shape.trees) {
        flecs_side_read_matrix(flecs, entity, row);
        return true;
    }
    row->position = *(const Position *)ecs_get_id(world, entity, flecs->position);
    row->velocity = *(const Velocity *)ecs_get_id(world, entity, flecs->velocity);
    if (flecs->first_group)
        row->group =
            (uint32_t)(ecs_get_target(world, entity, flecs->in_group, 0) - flecs->first_group);
    row->has_tag = ecs_has_id(world, entity, flecs->tag);
    for (uint32_t state = 0; trial->states && state < STATES; state++)
        row->has_tag |= (uint32_t)ecs_has_id(world, entity, flecs->states[state].tag) << state;
    const Extra *extra = ecs_get_id(world, entity, flecs->extra);
    row->has_extra = extra && (!ecs_has_id(world, flecs->extra, EcsCanToggle) ||
                               ecs_is_enabled_id(world, entity, flecs->extra));
    if (row->has_extra) row->extra = *extra;
    if (trial->scene->shape.copies) flecs_side_read_children(flecs, entity, row);
    if (!trial->scene->shape.aging) return true;
    row->acceleration = *(const Acceleration *)ecs_get_id(world, entity, flecs->acceleration);
    row->age = *(const Age *)ecs_get_id(world, entity, flecs->age);
    row->health = *(const Health *)ecs_get_id(world, entity, flecs->health);
    return true;
}

/* `further` is a third id, or zero. */
static const ecs_entity_t *spawn(const Trial *trial, uint32_t first, uint32_t count,
                                 ecs_id_t further) {
    const Flecs *flecs = trial->world;
    void *data[] = {trial->scene->positions + first, trial->scene->velocities + first, NULL};
    return ecs_bulk_init(flecs->world,
                         &(ecs_bulk_desc_t){.count = (int32_t)count,
                                            .ids = {flecs->position, flecs->velocity, further},
                                            .data = data});
}

static void spawn_span(Trial *trial, Span span) {
    const Flecs *flecs = trial->world;
    const Shape *shape = &trial->scene->shape;
    const uint32_t run = shape->group_size ? shape->group_size : shape->count;
    for (uint32_t first = span.first; first < span.first + span.count; first += run) {
        ecs_id_t further = shape->wide ? flecs->ballast : 0;
        if (shape->group_size)
            further = ecs_make_pair(flecs->in_group, flecs->first_group + first / run);
        memcpy((ecs_entity_t *)trial->entities + first, spawn(trial, first, run, further),
               run * sizeof(ecs_entity_t));
    }
}

static void populate(Trial *trial) {
    Flecs *flecs = trial->world;
    const Shape *shape = &trial->scene->shape;
    if (shape->group_size)
        flecs->first_group =
            *ecs_bulk_new_w_id(flecs->world, 0, (int32_t)(shape->count / shape->group_size));
    spawn_span(trial, (Span){0, shape->count});
}

static void create_bulk(Trial *trial) {
    Flecs *flecs = trial->world;
    flecs->entities = spawn(trial, 0, trial->scene->shape.count, 0);
}

static ecs_table_t *plain_table(const Flecs *flecs) {
    ecs_table_t *table = ecs_table_add_id(flecs->world, NULL, flecs->position);
    return ecs_table_add_id(flecs->world, table, flecs->velocity);
}

/* This way of clearing keeps the table's memory. */
static void fill_and_clear(Trial *trial) {
    const Flecs *flecs = trial->world;
    create_bulk(trial);
    ecs_table_clear_entities(flecs->world, plain_table(flecs));
    if (ecs_count_id(flecs->world, flecs->position)) die("flecs's world was not cleared");
}

static void create(Trial *trial) {
    const Flecs flecs = *(Flecs *)trial->world;
    const Scene scene = *trial->scene;
    ecs_entity_t *entities = trial->entities;
    ecs_table_t *table = plain_table(&flecs);
    ecs_dim(flecs.world, (int32_t)scene.shape.count);
    for (uint32_t i = 0; i < scene.shape.count; i++) {
        const ecs_entity_t entity = entities[i] = ecs_new_w_table(flecs.world, table);
        *(Position *)ecs_get_mut_id(flecs.world, entity, flecs.position) = scene.positions[i];
        *(Velocity *)ecs_get_mut_id(flecs.world, entity, flecs.velocity) = scene.velocities[i];
    }
}

static void prepare_query(Trial *trial) {
    Flecs *flecs = trial->world;
    flecs->query = ecs_query_init(
        flecs->world, &(ecs_query_desc_t){.terms = {{.id = flecs->position},
                                                    {.id = flecs->velocity, .inout = EcsIn}},
                                          .cache_kind = EcsQueryCacheAll,
                                          .flags = EcsQueryMatchEmptyTables});
}

static void move(Trial *trial) {
    const Flecs *flecs = trial->world;
    ecs_iter_t table = ecs_query_iter(flecs->world, flecs->query);
    while (ecs_query_next(&table))
        move_all(ecs_field(&table, Position, 0), ecs_field(&table, Velocity, 1),
                 (size_t)table.count);
}

static void churn(Trial *trial) {
    const Flecs *flecs = trial->world;
    const Span span = scene_churned(trial->scene, trial->observed++);
    for (uint32_t i = 0; i < span.count; i++)
        ecs_delete(flecs->world, flecs->entities[span.first + i]);
    spawn_span(trial, span);
    move(trial);
}

static void destroy(Trial *trial) {
    ecs_world_t *world = ((Flecs *)trial->world)->world;
    const ecs_entity_t *visits = trial->visits[PHASE_DO];
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++) ecs_delete(world, visits[i]);
}

static void get(Trial *trial) {
    const Flecs flecs = *(Flecs *)trial->world;
    const ecs_entity_t *visits = trial->visits[PHASE_DO];
    uint64_t sum = 0;
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++)
        sum += observe(ecs_get_id(flecs.world, visits[i], flecs.position));
    trial->observed = sum;
}

/* A commit to a known table is the quickest move: it skips the search for an edge. */
typedef struct Change {
    ecs_table_t *without, *with;
    ecs_type_t difference;
} Change;

static Change change_of(const Flecs *flecs, ecs_id_t *id) {
    ecs_table_t *table = plain_table(flecs);
    return (Change){table, ecs_table_add_id(flecs->world, table, *id), {id, 1}};
}

static void add(Trial *trial) {
    Flecs flecs = *(Flecs *)trial->world;
    const Change change = change_of(&flecs, &flecs.extra);
    const ecs_entity_t *visits = trial->visits[PHASE_DO];
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++) {
        ecs_commit(flecs.world, visits[i], NULL, change.with, &change.difference, NULL);
        *(Extra *)ecs_get_mut_id(flecs.world, visits[i], flecs.extra) = (Extra){i};
    }
}

static void remove_each(Trial *trial) {
    Flecs flecs = *(Flecs *)trial->world;
    const Change change = change_of(&flecs, &flecs.extra);
    const ecs_entity_t *visits = trial->visits[PHASE_UNDO];
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++)
        ecs_commit(flecs.world, visits[i], NULL, change.without, NULL, &change.difference);
}

static void add_deferred(Trial *trial) {
    const Flecs flecs = *(Flecs *)trial->world;
    const ecs_entity_t *visits = trial->visits[PHASE_DO];
    bool is_new = false;
    ecs_defer_begin(flecs.world);
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++)
        *(Extra *)ecs_emplace_id(flecs.world, visits[i], flecs.extra, sizeof(Extra), &is_new) =
            (Extra){i};
    ecs_defer_end(flecs.world);
}

static void remove_deferred(Trial *trial) {
    const Flecs flecs = *(Flecs *)trial->world;
    const ecs_entity_t *visits = trial->visits[PHASE_UNDO];
    ecs_defer_begin(flecs.world);
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++)
        ecs_remove_id(flecs.world, visits[i], flecs.extra);
    ecs_defer_end(flecs.world);
}

/* There is no bulk add. Known handles spare flecs a deferred walk over the query. */
static void tag_all(Trial *trial) {
    Flecs flecs = *(Flecs *)trial->world;
    const Change change = change_of(&flecs, &flecs.tag);
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++)
        ecs_commit(flecs.world, flecs.entities[i], NULL, change.with, &change.difference, NULL);
}

static void untag_all(Trial *trial) {
    const Flecs *flecs = trial->world;
    ecs_remove_all(flecs->world, flecs->tag);
}

static void flag_each(const Trial *trial, int phase) {
    const Flecs flecs = *(Flecs *)trial->world;
    const ecs_entity_t *visits = trial->visits[phase];
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++)
        ecs_enable_id(flecs.world, visits[i], flecs.extra, phase == PHASE_DO);
}

static void enable(Trial *trial) {
    flag_each(trial, PHASE_DO);
}

static void disable(Trial *trial) {
    flag_each(trial, PHASE_UNDO);
}

static void prepare_toggle(Trial *trial) {
    const Flecs *flecs = trial->world;
    ecs_add_id(flecs->world, flecs->extra, EcsCanToggle);
    add(trial);
    disable(trial);
}

static const Route routes[] = {
    {OPERATION_MOVE, prepare_query, move, NULL},
    {OPERATION_CHURN, prepare_query, churn, NULL},
    {OPERATION_CREATE, NULL, create, NULL},
    {OPERATION_CREATE_BULK, NULL, create_bulk, NULL},
    {OPERATION_DESTROY, NULL, destroy, NULL},
    {OPERATION_GET, NULL, get, NULL},
    {OPERATION_ADD_REMOVE, NULL, add, remove_each},
    {OPERATION_TOGGLE, prepare_toggle, enable, disable},
    {OPERATION_TAG_ALL, NULL, tag_all, untag_all},
    {OPERATION_COMMANDS, NULL, add_deferred, remove_deferred},
    {OPERATION_CHANGES, flecs_side_prepare_changes, flecs_side_run_changes, NULL},
    {OPERATION_FRAME, flecs_side_prepare_frame, flecs_side_run_frame, NULL},
    {OPERATION_GAME, flecs_side_prepare_game, flecs_side_play_game, NULL},
    {OPERATION_GET_MIXED, flecs_side_populate_game, flecs_side_get_mixed, NULL},
    {OPERATION_CREATE_MIXED, flecs_side_register_game, flecs_side_create_mixed, NULL},
    {OPERATION_CREATE_REUSED, fill_and_clear, create_bulk, NULL},
    {OPERATION_STATES, flecs_side_prepare_states, flecs_side_run_states, NULL},
    {OPERATION_LINKS, flecs_side_prepare_links, flecs_side_run_links, NULL},
    {OPERATION_NAMES, flecs_side_prepare_names, flecs_side_find_names, NULL},
    {OPERATION_TRANSFORMS, flecs_side_prepare_trees, flecs_side_place_trees, NULL},
    {OPERATION_INSTANTIATE, flecs_side_prepare_prefab, flecs_side_instantiate, NULL},
    {OPERATION_IDLE_MESSAGES, flecs_side_prepare_idle, flecs_side_run_frame, NULL},
    {OPERATION_IDLE, flecs_side_prepare_idle, flecs_side_run_frame, NULL},
    /* flecs still runs a system whose rows are toggled off, so removal is its fastest way to rest.
     */
    {OPERATION_IDLE_DISABLED, flecs_side_prepare_idle, flecs_side_run_frame, NULL},
    {0},
};

static const Route serial_routes[] = {
    {OPERATION_GAME, flecs_side_prepare_serial_game, flecs_side_play_game, NULL},
    {0},
};

static const Route sparse_routes[] = {
    {OPERATION_LINKS, flecs_side_prepare_sparse_links, flecs_side_run_links, NULL},
    {0},
};

const Side flecs_sparse_side = {sizeof(ecs_entity_t), open_world, populate,
                                close_world,          read_row,   sparse_routes};
const Side flecs_serial_side = {sizeof(ecs_entity_t), open_world, populate,
                                close_world,          read_row,   serial_routes};
const Side flecs_side = {sizeof(ecs_entity_t), open_world, populate, close_world, read_row, routes};
