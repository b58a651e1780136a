/* Rows in order by the C library's sort. */
#include "process.h"
#include "space.h"

#include <stdlib.h>

typedef struct Ranked {
    float number;
    uint32_t index;
} Ranked;

static void open_world(Trial *trial) {
    trial->world = allocate(trial->scene->shape.count, sizeof(Ranked));
}

static void close_world(Trial *trial) {
    free(trial->world);
}

static int compare(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    const int order = (a->number > b->number) - (a->number < b->number);
    return order ? order : (int)a->index - (int)b->index;
}

static void visit_sorted(Trial *trial) {
    const Scene *scene = trial->scene;
    const uint32_t count = scene->shape.count;
    Ranked *rows = trial->world;
    for (uint32_t i = 0; i < count; i++) rows[i] = (Ranked){scene->positions[i].x, i};
    qsort(rows, count, sizeof *rows, compare);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += i * space_bits(scene->velocities[rows[i].index].x);
    trial->observed = sum;
}

static const Route routes[] = {{OPERATION_SORTED, NULL, visit_sorted, NULL}, {0}};

const Side qsort_side = {sizeof(uint32_t), open_world,       space_create_nothing,
                         close_world,      space_read_scene, routes};
