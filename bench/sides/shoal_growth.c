/* The whole life of many queries, and of many systems. */
#include "process.h"
#include "shoal_adapter.h"

#include <stdio.h>
#include <stdlib.h>

enum { ARCHETYPES_PER_QUERY = 100 };

typedef enum Kind { SERIAL, PARALLEL, EXCLUSIVE, HANDLER, KINDS } Kind;

static shoal_component numbered_tag(shoal_world *world, const char *stem, uint32_t number) {
    char name[32];
    snprintf(name, sizeof name, "%s%u", stem, number);
    return shoal_tag_create(world, name);
}

static uint32_t query_count(const Trial *trial) {
    return (trial->scene->shape.count + ARCHETYPES_PER_QUERY - 1) / ARCHETYPES_PER_QUERY;
}

void shoal_side_prepare_queries(Trial *trial) {
    const Shoal *shoal = trial->world;
    shoal_world *world = shoal->world;
    const shoal_entity *entities = trial->entities;
    for (uint32_t i = 0; i < trial->scene->shape.count; i++) {
        shoal_add(world, entities[i],
                  shoal_default(numbered_tag(world, "Family", i / ARCHETYPES_PER_QUERY)));
        shoal_add(world, entities[i],
                  shoal_default(numbered_tag(world, "Member", i % ARCHETYPES_PER_QUERY)));
    }
}

/* Takes an entity out of its chunk and puts it back, which outdates the chunk lists. */
static void stir(const Trial *trial, uint32_t index) {
    const Shoal *shoal = trial->world;
    const shoal_entity entity = ((const shoal_entity *)trial->entities)[index];
    shoal_add(shoal->world, entity, shoal_default(shoal->tag));
    shoal_remove(shoal->world, entity, shoal->tag);
}

void shoal_side_use_queries(Trial *trial) {
    const Shoal *shoal = trial->world;
    shoal_world *world = shoal->world;
    const uint32_t count = query_count(trial);
    shoal_query *queries = allocate(count, sizeof *queries);
    for (uint32_t i = 0; i < count; i++) {
        const shoal_component family = numbered_tag(world, "Family", i);
        queries[i] = shoal_query_create(
            world,
            &(shoal_query_desc){.terms = {shoal_reads(shoal->position), shoal_reads(family)}});
    }
    trial->observed = 0;
    for (uint32_t use = 0; use < GROWTH_USES; use++) {
        for (uint32_t i = 0; i < count; i++) {
            stir(trial, i * ARCHETYPES_PER_QUERY);
            trial->observed += shoal_query_count(world, queries[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) shoal_query_destroy(world, queries[i]);
    free(queries);
}

void shoal_side_prepare_systems(Trial *trial) {
    Shoal *shoal = trial->world;
    shoal_add(shoal->world, *(shoal_entity *)trial->entities, shoal_default(shoal->ballast));
    shoal->hit = SHOAL_COMPONENT(shoal->world, Hit, .kind = SHOAL_MESSAGE);
}

static void count_run(const shoal_batch *batch, void *context) {
    (void)batch;
    ((Trial *)context)->observed++;
}

static void stir_and_count(const shoal_batch *batch, void *context) {
    stir(context, 0);
    count_run(batch, context);
}

static shoal_system create_system(Trial *trial, uint32_t number, shoal_placement place) {
    const Shoal *shoal = trial->world;
    const Kind kind = number % KINDS;
    char name[32];
    snprintf(name, sizeof name, "system%u", number);
    shoal_system_desc desc = {.name = name,
                              .run = kind == EXCLUSIVE ? stir_and_count : count_run,
                              .context = trial,
                              .parallel = kind == PARALLEL,
                              .exclusive = kind == EXCLUSIVE};
    if (kind == HANDLER) {
        desc.handles = shoal->hit;
    } else {
        desc.place = place;
        desc.query.terms[0] = shoal_reads(shoal->ballast);
    }
    return shoal_system_create(shoal->world, &desc);
}

/* The first system runs last, and each other goes between its predecessor and that one. */
void shoal_side_use_systems(Trial *trial) {
    const Shoal *shoal = trial->world;
    const uint32_t count = trial->scene->shape.count;
    shoal_system *systems = allocate(count, sizeof *systems);
    shoal_placement place = {0};
    for (uint32_t i = 0; i < count; i++) {
        systems[i] = create_system(trial, i, place);
        place.before[0] = systems[0];
        if (i && i % KINDS != HANDLER) place.after[0] = systems[i];
    }
    trial->observed = 0;
    for (uint32_t use = 0; use < GROWTH_USES; use++) {
        shoal_send(shoal->world, shoal_default(shoal->hit));
        shoal_side_run_frame(trial);
    }
    for (uint32_t i = 0; i < count; i++) shoal_system_destroy(shoal->world, systems[i]);
    free(systems);
}
