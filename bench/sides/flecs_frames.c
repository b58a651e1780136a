/* flecs's systems, in its built-in pipeline. */
#include "flecs_adapter.h"
#include "process.h"

#define DEFINE_SINGLE(kernel, Written)                              \
    static void kernel##_table(ecs_iter_t *table) {                 \
        kernel(ecs_field(table, Written, 0), (size_t)table->count); \
    }
#define DEFINE_PAIR(kernel, Written, Read)                                                     \
    static void kernel##_table(ecs_iter_t *table) {                                            \
        kernel(ecs_field(table, Written, 0), ecs_field(table, Read, 1), (size_t)table->count); \
    }
FRAME_SYSTEMS(DEFINE_SINGLE, DEFINE_PAIR)

#define DESCRIBE_SINGLE(kernel, Written) \
    {.callback = kernel##_table, .query.terms = {{.id = parts[PART_##Written]}}},
#define DESCRIBE_PAIR(kernel, Written, Read) \
    {.callback = kernel##_table,             \
     .query.terms = {{.id = parts[PART_##Written]}, {.id = parts[PART_##Read], .inout = EcsIn}}},

void flecs_side_create_system(ecs_world_t *world, ecs_system_desc_t *desc) {
    desc->phase = EcsOnUpdate;
    desc->query.cache_kind = EcsQueryCacheAll;
    if (!ecs_system_init(world, desc)) die("flecs refused a system");
}

static void spawn_archetype(const Trial *trial, uint32_t archetype, const ecs_entity_t *parts,
                            const ecs_entity_t *tags) {
    const Flecs *flecs = trial->world;
    const Scene *scene = trial->scene;
    const Span span = scene_span(scene, archetype);
    void *data[PART_COUNT + MIXED_TAGS] = {
        scene->positions + span.first, scene->velocities + span.first,
        scene->accelerations + span.first, scene->ages + span.first, scene->healths + span.first};
    ecs_bulk_desc_t bulk = {.count = (int32_t)span.count, .data = data};
    memcpy(bulk.ids, parts, PART_COUNT * sizeof *parts);
    for (uint32_t tag = 0, count = PART_COUNT; tag < MIXED_TAGS; tag++)
        if (archetype >> tag & 1) bulk.ids[count++] = tags[tag];
    memcpy((ecs_entity_t *)trial->entities + span.first, ecs_bulk_init(flecs->world, &bulk),
           span.count * sizeof(ecs_entity_t));
}

static void create_systems(const Trial *trial, const ecs_entity_t *parts,
                           const ecs_entity_t *tags) {
    ecs_world_t *world = ((Flecs *)trial->world)->world;
    const uint32_t workers = trial->scene->shape.workers;
    ecs_system_desc_t systems[] = {FRAME_SYSTEMS(DESCRIBE_SINGLE, DESCRIBE_PAIR)};
    for (uint32_t i = 0; i < sizeof systems / sizeof *systems; i++) {
        ecs_term_t *terms = systems[i].query.terms;
        if (scene_needs_tag(trial->scene, i)) terms[terms[1].id ? 2 : 1].id = tags[i];
        systems[i].multi_threaded = workers > 1;
        flecs_side_create_system(world, &systems[i]);
    }
    if (workers > 1) ecs_set_threads(world, (int32_t)workers);
}

void flecs_side_prepare_frame(Trial *trial) {
    Flecs *flecs = trial->world;
    flecs->acceleration = component(flecs->world, sizeof(Acceleration));
    flecs->age = component(flecs->world, sizeof(Age));
    flecs->health = component(flecs->world, sizeof(Health));
    const ecs_entity_t parts[PART_COUNT] = {flecs->position, flecs->velocity, flecs->acceleration,
                                            flecs->age, flecs->health};
    ecs_entity_t tags[MIXED_TAGS];
    for (uint32_t tag = 0; tag < MIXED_TAGS; tag++) tags[tag] = low_id(flecs->world);
    ECS_IMPORT(flecs->world, FlecsPipeline);
    for (uint32_t archetype = 0; archetype < scene_archetypes(trial->scene); archetype++)
        spawn_archetype(trial, archetype, parts, tags);
    create_systems(trial, parts, tags);
}

void flecs_side_run_frame(Trial *trial) {
    ecs_run_pipeline(((Flecs *)trial->world)->world, 0, FRAME_STEP);
}

static void count_visits(ecs_iter_t *table) {
    ((Trial *)table->ctx)->observed += (uint64_t)table->count;
}

/* No entity ever gets Extra: a system stays out of the pipeline only until it first matches. */
void flecs_side_prepare_idle(Trial *trial) {
    const Flecs *flecs = trial->world;
    ecs_world_t *world = flecs->world;
    ECS_IMPORT(world, FlecsPipeline);
    for (uint32_t i = 0; i < IDLE_SYSTEMS; i++)
        flecs_side_create_system(
            world, &(ecs_system_desc_t){.callback = count_visits,
                                        .ctx = trial,
                                        .query.terms = {{.id = flecs->position},
                                                        {.id = flecs->extra, .inout = EcsIn}}});
}
