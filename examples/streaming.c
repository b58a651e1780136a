/* A road is saved in sections, and only those near the camera are kept in the world. */
#include <shoal/shoal.h>
#include <shoal/stream.h>
#include <stdio.h>

enum { SECTIONS = 8, TREES = 1000, LENGTH = 100, SIGHT = 120 };

typedef struct {
    float x;
} Tree;

static char paths[SECTIONS][32];

static void build_section(shoal_world *world, shoal_component tree, int index) {
    static shoal_entity trees[TREES];
    const float x = (float)(index * LENGTH);
    shoal_spawn(world, &(shoal_spawn_desc){.count = TREES,
                                           .entities = trees,
                                           .values = {SHOAL_VALUE(tree, Tree, x)}});
    snprintf(paths[index], sizeof paths[index], "road-%d.shoal", index);

    const shoal_section_desc desc = {.path = paths[index],
                                     .bounds = {.min = {x}, .max = {x + LENGTH}}};
    shoal_section_save(world, shoal_listed(trees, TREES), &desc);

    shoal_world_clear(world);
}

static void look_from(shoal_stream *stream, const shoal_section_info *sections, float camera) {
    for (uint64_t i = 0; i < SECTIONS; i++) {
        const shoal_section_bounds *bounds = &sections[i].bounds;
        if (bounds->max[0] > camera - SIGHT && bounds->min[0] < camera + SIGHT)
            shoal_stream_request(stream, i + 1, paths[i]);
        else
            shoal_stream_unload(stream, i + 1);
    }
    shoal_stream_update(stream, 0.001f);
}

int main(void) {
    shoal_world *world = shoal_world_create(NULL);
    shoal_component tree = SHOAL_COMPONENT(world, Tree);
    shoal_query trees =
        shoal_query_create(world, &(shoal_query_desc){.terms = {shoal_reads(tree)}});
    for (int i = 0; i < SECTIONS; i++) build_section(world, tree, i);

    shoal_section_info sections[SECTIONS] = {0};
    for (int i = 0; i < SECTIONS; i++)
        shoal_section_read_info(world, paths[i], &sections[i], NULL, 0);

    shoal_stream *stream = shoal_stream_create(world, NULL);
    bool right = true;
    for (int camera = 150; camera <= 650; camera++) {
        look_from(stream, sections, (float)camera);
        shoal_world_update(world, 1.0f / 60);
        if (camera % LENGTH != 50) continue;
        /* In the middle of a section, it and its two neighbours are in sight. */
        right = right && shoal_stream_wait(stream) == SHOAL_OK &&
                shoal_query_count(world, trees) == 3 * TREES;
    }
    right = right && shoal_stream_status(stream, 1).state == SHOAL_SECTION_ABSENT &&
            shoal_stream_status(stream, SECTIONS).state == SHOAL_SECTION_LOADED;

    shoal_stream_destroy(stream);
    shoal_world_destroy(world);
    for (int i = 0; i < SECTIONS; i++) remove(paths[i]);
    return right ? 0 : 1;
}
