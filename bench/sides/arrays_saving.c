/* The floor for saving: memcpy and read. */
#include "arrays_adapter.h"
#include "process.h"
#include "saving.h"

#include <stdlib.h>

static void copy_all(Arrays *to, const Arrays *from) {
    to->count = from->count;
    memcpy(to->positions, from->positions, from->count * sizeof(Position));
    memcpy(to->velocities, from->velocities, from->count * sizeof(Velocity));
    if (from->destroyed) memcpy(to->destroyed, from->destroyed, from->count);
}

void arrays_side_prepare_save(Trial *trial) {
    Trial copy = *trial;
    arrays_side.open(&copy);
    ((Arrays *)trial->world)->saved = copy.world;
}

void arrays_side_save(Trial *trial) {
    const Arrays *arrays = trial->world;
    copy_all(arrays->saved, arrays);
}

void arrays_side_restore(Trial *trial) {
    Arrays *arrays = trial->world;
    copy_all(arrays, arrays->saved);
}

void arrays_side_prepare_load(Trial *trial) {
    ((Arrays *)trial->world)->file_bytes = allocate(trial->scene->file.size, 1);
}

void arrays_side_load(Trial *trial) {
    file_read(&trial->scene->file, ((Arrays *)trial->world)->file_bytes);
}

/* Only Shoal can decode its file, so the bytes are checked and the rows come from the scene. */
void arrays_side_reveal_load(Trial *trial) {
    const File *file = &trial->scene->file;
    void *expected = allocate(file->size, 1);
    file_read(file, expected);
    if (memcmp(expected, ((Arrays *)trial->world)->file_bytes, file->size) == 0)
        arrays_side.populate(trial);
    free(expected);
}

void arrays_side_prepare_rollback(Trial *trial) {
    Arrays *arrays = trial->world;
    arrays_side_prepare_save(trial);
    arrays->destroyed = allocate(arrays->count + CHURN, sizeof(bool));
    arrays->saved->destroyed = allocate(arrays->count, sizeof(bool));
}

void arrays_side_predict(Trial *trial) {
    Arrays *arrays = trial->world;
    const Scene *scene = trial->scene;
    arrays_side_save(trial);
    Span span;
    for (uint32_t nth = 0; (span = scene_written(scene, arrays->passes, nth)).count; nth++)
        move_all(arrays->positions + span.first, arrays->velocities + span.first, span.count);
    uint32_t victims[CHURN];
    scene_victims(scene, arrays->passes++, victims);
    for (uint32_t i = 0; i < CHURN; i++) {
        arrays->positions[arrays->count] = scene->positions[i];
        arrays->velocities[arrays->count++] = scene->velocities[i];
        arrays->destroyed[victims[i]] = true;
    }
}

void arrays_side_reveal_count(Trial *trial) {
    const Arrays *arrays = trial->world;
    trial->observed = 0;
    for (uint32_t i = 0; i < arrays->count; i++) trial->observed += !arrays->destroyed[i];
}

/* The values are in place already; all that is left is to hand out ids. */
void arrays_side_commit(Trial *trial) {
    uint32_t *entities = trial->entities;
    const uint32_t count = ((Arrays *)trial->world)->count = trial->scene->shape.count;
    for (uint32_t i = 0; i < count; i++) entities[i] = i;
}
