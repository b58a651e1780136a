/* A chunk component holds one value for a whole chunk: here its bounds, which are worked out only
 * where something moved, and let a search pass over chunks without reading their rows. */
#include <math.h>
#include <shoal/shoal.h>
#include <stdio.h>

typedef struct {
    float metres;
} Depth;

typedef struct {
    float least, most;
} Bounds;

typedef struct {
    uint32_t chunks_measured, rows_searched, found;
} Tally;

enum { FISH = 10000, SURFACE = 10 };

static void measure(const shoal_batch *batch, void *context) {
    const Depth *depth = SHOAL_READ(batch, Depth, 0);
    Bounds *bounds = SHOAL_WRITE_CHUNK(batch, Bounds, 1);
    *bounds = (Bounds){INFINITY, -INFINITY};
    for (uint32_t i = 0; i < batch->count; i++)
        *bounds =
            (Bounds){fminf(bounds->least, depth[i].metres), fmaxf(bounds->most, depth[i].metres)};
    ((Tally *)context)->chunks_measured++;
}

static void search_surface(const shoal_batch *batch, void *context) {
    if (SHOAL_READ_CHUNK(batch, Bounds, 1)->least >= SURFACE) return;
    Tally *tally = context;
    const Depth *depth = SHOAL_READ(batch, Depth, 0);
    for (uint32_t i = 0; i < batch->count; i++) tally->found += depth[i].metres < SURFACE;
    tally->rows_searched += batch->count;
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component depth = SHOAL_COMPONENT(world, Depth);
    shoal_component bounds = SHOAL_COMPONENT(world, Bounds, .kind = SHOAL_CHUNK);

    static Depth depths[FISH];
    static shoal_entity fish[FISH];
    for (int i = 0; i < FISH; i++) depths[i].metres = (float)i;
    const shoal_spawn_desc school = {
        .count = FISH,
        .values = {shoal_default(bounds)},
        .arrays = {SHOAL_ARRAY(depth, depths)},
        .entities = fish,
    };
    shoal_spawn(world, &school);

    Tally tally = {0};
    const shoal_system_desc measuring = {
        .name = "measure",
        .run = measure,
        .context = &tally,
        .query.terms = {shoal_changed(shoal_reads(depth)), shoal_writes(bounds)},
        .query.order_changed = true,
        .query.whole_chunks = true,
    };
    const shoal_system_desc searching = {
        .name = "search",
        .run = search_surface,
        .context = &tally,
        .query.terms = {shoal_reads(depth), shoal_reads(bounds)},
    };
    shoal_system_create(world, &measuring);
    shoal_system_create(world, &searching);
    shoal_world_update(world, 0);

    /* The deepest fish comes up, so the next frame measures its chunk alone. */
    tally = (Tally){0};
    shoal_set(world, fish[FISH - 1], SHOAL_VALUE(depth, Depth, .metres = 1));
    shoal_world_update(world, 0);
    shoal_world_destroy(world);

    printf("measured %u chunk, searched %u of %d rows, found %u\n", tally.chunks_measured,
           tally.rows_searched, FISH, tally.found);
    return tally.chunks_measured == 1 && tally.found == SURFACE + 1 &&
                   tally.rows_searched < FISH / 2
               ? 0
               : 1;
}
