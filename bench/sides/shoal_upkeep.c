/* Frames over many small chunks in which next to nothing changes, and their baselines. */
#include "shoal_adapter.h"

#include <stdio.h>

enum { SYSTEMS = 20 };

/* Neither changes a position, which the compiler cannot know. */
static void scale(const shoal_batch *batch, void *context) {
    (void)context;
    Position *positions = SHOAL_WRITE(batch, Position, 0);
    for (uint32_t i = 0; i < batch->count; i++) positions[i].x *= 1 + batch->delta_time;
}

static void add_up(const shoal_batch *batch, void *context) {
    (void)context;
    const Position *positions = SHOAL_READ(batch, Position, 0);
    float sum = 0;
    for (uint32_t i = 0; i < batch->count; i++) sum += positions[i].x;
    volatile float kept = sum;
    (void)kept;
}

void shoal_side_run_still_frame(Trial *trial) {
    shoal_world_update(((Shoal *)trial->world)->world, 0);
}

static void create_systems(Trial *trial, shoal_batch_function *run, shoal_term term) {
    for (int i = 0; i < SYSTEMS; i++) {
        char name[32];
        snprintf(name, sizeof name, "system%d", i);
        shoal_system_create(((Shoal *)trial->world)->world,
                            &(shoal_system_desc){
                                .name = name, .run = run, .parallel = true, .query.terms = {term}});
    }
    shoal_side_run_still_frame(trial);
}

void shoal_side_prepare_writers(Trial *trial) {
    create_systems(trial, scale, shoal_writes(((Shoal *)trial->world)->position));
}

void shoal_side_prepare_readers(Trial *trial) {
    create_systems(trial, add_up, shoal_reads(((Shoal *)trial->world)->position));
}

void shoal_side_prepare_filtered_readers(Trial *trial) {
    create_systems(trial, add_up, shoal_changed(shoal_reads(((Shoal *)trial->world)->position)));
}

static void regroup_first_entity(Trial *trial, uint32_t group) {
    const Shoal *shoal = trial->world;
    shoal_set(shoal->world, *(shoal_entity *)trial->entities, SHOAL_VALUE_AT(shoal->group, &group));
    shoal_side_run_still_frame(trial);
}

void shoal_side_move_away_and_back(Trial *trial) {
    regroup_first_entity(trial, UINT32_MAX);
    regroup_first_entity(trial, 0);
}
