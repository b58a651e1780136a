/* Shoal's snapshots, checkpoints and sections. */
#include "process.h"
#include "saving.h"
#include "shoal_adapter.h"

#include <stdlib.h>

typedef struct Look {
    uint32_t mesh, material;
} Look;

static Trial open_scratch(const Scene *scene) {
    Trial trial = {.scene = scene, .entities = allocate(scene->shape.count, sizeof(shoal_entity))};
    shoal_side.open(&trial);
    return trial;
}

static void close_scratch(Trial *trial) {
    shoal_side.close(trial);
    free(trial->entities);
}

static void write_and_close(Scene *scene, Trial *scratch) {
    const Shoal *shoal = scratch->world;
    scene->file = file_create(shoal->saved.data, shoal->saved.size);
    close_scratch(scratch);
}

/* A loaded world has its entities in the order in which they were made. */
static void find_entities(Trial *trial, shoal_component component) {
    shoal_world *world = ((Shoal *)trial->world)->world;
    const shoal_query query =
        shoal_query_create(world, &(shoal_query_desc){.terms = {shoal_reads(component)}});
    if (shoal_query_count(world, query) != trial->scene->shape.count)
        die("Shoal has loaded the wrong number of entities");
    shoal_entity *next = trial->entities;
    for (shoal_batch *batch = shoal_query_begin(world, query); shoal_batch_next(batch);
         next += batch->count)
        memcpy(next, batch->entities, batch->count * sizeof *next);
    shoal_query_destroy(world, query);
}

void shoal_side_save(Trial *trial) {
    Shoal *shoal = trial->world;
    shoal_snapshot_save(shoal->world, &(shoal_save_desc){.bytes = &shoal->saved});
}

void shoal_side_reveal_save(Trial *trial) {
    const Shoal *shoal = trial->world;
    shoal_world_clear(shoal->world);
    shoal_snapshot_load(shoal->world,
                        &(shoal_load_desc){.bytes = shoal->saved.data, .size = shoal->saved.size},
                        NULL);
}

void shoal_side_write_snapshot(Scene *scene) {
    Trial scratch = open_scratch(scene);
    shoal_side.populate(&scratch);
    shoal_side_save(&scratch);
    write_and_close(scene, &scratch);
}

void shoal_side_load(Trial *trial) {
    const Shoal *shoal = trial->world;
    shoal_snapshot_load(shoal->world, &(shoal_load_desc){.path = trial->scene->file.path}, NULL);
}

void shoal_side_reveal_load(Trial *trial) {
    find_entities(trial, ((Shoal *)trial->world)->position);
}

void shoal_side_measure_chunk(Scene *scene) {
    Trial scratch = open_scratch(scene);
    shoal_side.populate(&scratch);
    shoal_chunk_info chunk;
    shoal_inspect_entity(((Shoal *)scratch.world)->world, *(shoal_entity *)scratch.entities, &chunk,
                         NULL);
    scene->chunk_rows = chunk.count;
    close_scratch(&scratch);
}

void shoal_side_predict(Trial *trial) {
    Shoal *shoal = trial->world;
    shoal_world *world = shoal->world;
    const Scene *scene = trial->scene;
    const shoal_entity *entities = trial->entities;
    shoal->checkpoint = shoal_checkpoint_create(world);
    Span span;
    for (uint32_t nth = 0; (span = scene_written(scene, shoal->passes, nth)).count; nth++)
        move_all(SHOAL_MODIFY(world, Position, entities[span.first], shoal->position),
                 SHOAL_GET(world, Velocity, entities[span.first], shoal->velocity), span.count);
    uint32_t victims[CHURN];
    scene_victims(scene, shoal->passes++, victims);
    for (uint32_t i = 0; i < CHURN; i++) {
        const shoal_value values[] = {SHOAL_VALUE_AT(shoal->position, &scene->positions[i]),
                                      SHOAL_VALUE_AT(shoal->velocity, &scene->velocities[i])};
        shoal_create(world, values, 2);
    }
    for (uint32_t i = 0; i < CHURN; i++) shoal_destroy(world, entities[victims[i]]);
}

void shoal_side_restore(Trial *trial) {
    const Shoal *shoal = trial->world;
    shoal_checkpoint_restore(shoal->world, shoal->checkpoint);
}

void shoal_side_reveal_count(Trial *trial) {
    shoal_world_info info;
    shoal_inspect_world(((Shoal *)trial->world)->world, &info);
    trial->observed = info.entity_count;
}

void shoal_side_register_section(Trial *trial) {
    Shoal *shoal = trial->world;
    shoal->transform = SHOAL_COMPONENT(shoal->world, Transform);
    shoal->matrix = SHOAL_COMPONENT(shoal->world, WorldMatrix);
    shoal->bounds = SHOAL_COMPONENT(shoal->world, Bounds);
    shoal->look = SHOAL_COMPONENT(shoal->world, Look, .kind = SHOAL_SHARED);
}

void shoal_side_write_section(Scene *scene) {
    Trial scratch = open_scratch(scene);
    shoal_side_register_section(&scratch);
    Shoal *shoal = scratch.world;
    shoal_entity *entities = scratch.entities;
    for (uint32_t i = 0; i < scene->shape.count; i++) {
        const Prop prop = scene_prop(scene, i);
        const shoal_value values[] = {SHOAL_VALUE_AT(shoal->transform, &prop.transform),
                                      SHOAL_VALUE_AT(shoal->matrix, &prop.matrix),
                                      SHOAL_VALUE_AT(shoal->bounds, &prop.bounds),
                                      SHOAL_VALUE(shoal->look, Look, scene_look(scene, i), 1)};
        entities[i] = shoal_create(shoal->world, values, 4);
    }
    shoal_scene_save(shoal->world, shoal_listed(entities, scene->shape.count),
                     &(shoal_save_desc){.bytes = &shoal->saved});
    write_and_close(scene, &scratch);
}

void shoal_side_prepare_section(Trial *trial) {
    Shoal *shoal = trial->world;
    shoal_scene_prepare(shoal->world, &(shoal_load_desc){.path = trial->scene->file.path},
                        &shoal->section);
}

void shoal_side_register_and_prepare(Trial *trial) {
    shoal_side_register_section(trial);
    shoal_side_prepare_section(trial);
}

void shoal_side_commit(Trial *trial) {
    Shoal *shoal = trial->world;
    shoal_scene_commit(shoal->world, shoal->section, NULL, 0, NULL);
    shoal->section = NULL;
}

void shoal_side_reveal_section(Trial *trial) {
    const Shoal *shoal = trial->world;
    if (shoal->section) shoal_side_commit(trial);
    find_entities(trial, shoal->transform);
}

void shoal_side_read_prop(const Shoal *shoal, shoal_entity entity, Row *row) {
    const Prop prop = {*SHOAL_GET(shoal->world, Transform, entity, shoal->transform),
                       *SHOAL_GET(shoal->world, WorldMatrix, entity, shoal->matrix),
                       *SHOAL_GET(shoal->world, Bounds, entity, shoal->bounds)};
    row->prop = observe_prop(&prop);
    row->group = SHOAL_GET(shoal->world, Look, entity, shoal->look)->mesh;
}
