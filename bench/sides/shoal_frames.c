/* Shoal's systems. */
#include "process.h"
#include "shoal_adapter.h"

#include <stdio.h>

#define DEFINE_SINGLE(kernel, Written)                                    \
    static void kernel##_batch(const shoal_batch *batch, void *context) { \
        (void)context;                                                    \
        kernel(SHOAL_WRITE(batch, Written, 0), batch->count);             \
    }
#define DEFINE_PAIR(kernel, Written, Read)                                                \
    static void kernel##_batch(const shoal_batch *batch, void *context) {                 \
        (void)context;                                                                    \
        kernel(SHOAL_WRITE(batch, Written, 0), SHOAL_READ(batch, Read, 1), batch->count); \
    }
FRAME_SYSTEMS(DEFINE_SINGLE, DEFINE_PAIR)

#define DESCRIBE(kernel, ...) \
    {.name = #kernel, .run = kernel##_batch, .query.terms = {__VA_ARGS__}, .parallel = true},
#define DESCRIBE_SINGLE(kernel, Written) DESCRIBE(kernel, shoal_writes(parts[PART_##Written]))
#define DESCRIBE_PAIR(kernel, Written, Read) \
    DESCRIBE(kernel, shoal_writes(parts[PART_##Written]), shoal_reads(parts[PART_##Read]))

static void spawn_archetype(const Trial *trial, uint32_t archetype, const shoal_component *tags) {
    const Shoal *shoal = trial->world;
    const Scene *scene = trial->scene;
    const Span span = scene_span(scene, archetype);
    shoal_spawn_desc spawn = {
        .count = span.count,
        .arrays = {SHOAL_ARRAY(shoal->position, scene->positions + span.first),
                   SHOAL_ARRAY(shoal->velocity, scene->velocities + span.first),
                   SHOAL_ARRAY(shoal->acceleration, scene->accelerations + span.first),
                   SHOAL_ARRAY(shoal->age, scene->ages + span.first),
                   SHOAL_ARRAY(shoal->health, scene->healths + span.first)},
        .entities = (shoal_entity *)trial->entities + span.first};
    for (uint32_t tag = 0, count = 0; tag < MIXED_TAGS; tag++)
        if (archetype >> tag & 1) spawn.values[count++] = shoal_default(tags[tag]);
    shoal_spawn(shoal->world, &spawn);
}

static void create_systems(const Trial *trial, const shoal_component *tags) {
    const Shoal *shoal = trial->world;
    const shoal_component parts[PART_COUNT] = {shoal->position, shoal->velocity,
                                               shoal->acceleration, shoal->age, shoal->health};
    shoal_system_desc systems[] = {FRAME_SYSTEMS(DESCRIBE_SINGLE, DESCRIBE_PAIR)};
    for (uint32_t i = 0; i < sizeof systems / sizeof *systems; i++) {
        shoal_term *terms = systems[i].query.terms;
        if (scene_needs_tag(trial->scene, i))
            terms[terms[1].component.id ? 2 : 1] = shoal_reads(tags[i]);
        shoal_system_create(shoal->world, &systems[i]);
    }
}

void shoal_side_prepare_frame(Trial *trial) {
    Shoal *shoal = trial->world;
    shoal->acceleration = SHOAL_COMPONENT(shoal->world, Acceleration);
    shoal->age = SHOAL_COMPONENT(shoal->world, Age);
    shoal->health = SHOAL_COMPONENT(shoal->world, Health);
    shoal_component tags[MIXED_TAGS];
    for (uint32_t tag = 0; tag < MIXED_TAGS; tag++) {
        char name[32];
        snprintf(name, sizeof name, "Kind%u", tag);
        tags[tag] = shoal_tag_create(shoal->world, name);
    }
    for (uint32_t archetype = 0; archetype < scene_archetypes(trial->scene); archetype++)
        spawn_archetype(trial, archetype, tags);
    create_systems(trial, tags);
}

void shoal_side_run_frame(Trial *trial) {
    shoal_world_update(((Shoal *)trial->world)->world, FRAME_STEP);
}

static void count_visits(const shoal_batch *batch, void *context) {
    ((Trial *)context)->observed += batch->count;
}

static void create_idle_systems(Trial *trial) {
    const Shoal *shoal = trial->world;
    for (uint32_t i = 0; i < IDLE_SYSTEMS; i++) {
        char name[32];
        snprintf(name, sizeof name, "idle%u", i);
        shoal_system_create(shoal->world,
                            &(shoal_system_desc){.name = name,
                                                 .run = count_visits,
                                                 .context = trial,
                                                 .query.terms = {shoal_writes(shoal->position),
                                                                 shoal_reads(shoal->extra)}});
    }
}

/* Shows that the systems are there and would run, if there were anything to do. */
static void run_with_one_awake(Trial *trial) {
    shoal_side_run_frame(trial);
    if (trial->observed != IDLE_SYSTEMS) die("the idle systems do not wake");
    trial->observed = 0;
}

void shoal_side_prepare_idle(Trial *trial) {
    Shoal *shoal = trial->world;
    const shoal_entity first = *(shoal_entity *)trial->entities;
    shoal->extra = SHOAL_COMPONENT(shoal->world, Extra);
    create_idle_systems(trial);
    shoal_add(shoal->world, first, shoal_default(shoal->extra));
    run_with_one_awake(trial);
    shoal_remove(shoal->world, first, shoal->extra);
}

void shoal_side_prepare_idle_disabled(Trial *trial) {
    Shoal *shoal = trial->world;
    const shoal_entity *entities = trial->entities;
    const uint32_t count = trial->scene->shape.count;
    shoal->extra = SHOAL_COMPONENT(shoal->world, Extra, .enableable = true);
    create_idle_systems(trial);
    shoal_bulk_add(shoal->world, shoal_listed(entities, count), shoal_default(shoal->extra));
    shoal_bulk_enable(shoal->world, shoal_listed(entities + 1, count - 1), shoal->extra, false);
    run_with_one_awake(trial);
    shoal_enable(shoal->world, entities[0], shoal->extra, false);
}

void shoal_side_prepare_idle_messages(Trial *trial) {
    shoal_world *world = ((Shoal *)trial->world)->world;
    for (uint32_t i = 0; i < IDLE_SYSTEMS; i++) {
        char name[32];
        snprintf(name, sizeof name, "Hit%u", i);
        const shoal_component type =
            shoal_handler_create(world, &(shoal_component_desc){.name = name, .size = sizeof(Hit)},
                                 &(shoal_system_desc){.run = count_visits, .context = trial});
        shoal_send(world, shoal_default(type));
    }
    run_with_one_awake(trial);
}

static void send_hits(const shoal_batch *batch, void *context) {
    Trial *trial = context;
    trial->observed = 0;
    for (uint32_t i = 0, n = trial->scene->shape.count; i < n; i++) {
        const Hit hit = hit_of(i);
        SHOAL_SEND_ARRAY(batch, Hit, 0, &hit, 1);
    }
}

static void take_hits(const shoal_batch *batch, void *context) {
    ((Trial *)context)->observed += observe_hits(SHOAL_MESSAGES(batch, Hit), batch->count);
}

void shoal_side_prepare_messages(Trial *trial) {
    shoal_world *world = ((Shoal *)trial->world)->world;
    const shoal_component hit = SHOAL_HANDLER(world, Hit, .run = take_hits, .context = trial);
    shoal_system_create(world, &(shoal_system_desc){.name = "send_hits",
                                                    .run = send_hits,
                                                    .context = trial,
                                                    .query.terms = {shoal_sends(hit)}});
}
