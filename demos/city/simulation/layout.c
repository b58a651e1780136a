#include "layout.h"

#include "common/random.h"

#include <math.h>

enum { SECTION_BLOCKS = BLOCKS_ACROSS * BLOCKS_ACROSS };

void layout_add(city_layout *layout, city_object object) {
    if (layout->count < layout->wanted) layout->objects[layout->count++] = object;
}

float layout_between(city_layout *layout, float least, float most) {
    return demo_random_between(&layout->random, least, most);
}

bool layout_chance(city_layout *layout, float share) {
    return layout_between(layout, 0, 1) < share;
}

static void lay_ground(city_layout *layout, const city_block *block) {
    const float bed = WATER_LEVEL - 1, top = block->use == USE_WATER ? WATER_LEVEL : 0;
    const city_kind kind = block->use == USE_WATER    ? KIND_WATER
                           : block->use <= USE_HOUSES ? KIND_LAWN
                                                      : KIND_PAVING;
    layout_add(
        layout,
        (city_object){kind, {block->x, bed, block->z}, {BLOCK_LENGTH, top - bed, BLOCK_LENGTH}});
}

/* Somewhere in a square of this half width, or else on its outline. */
static void scatter(city_layout *layout, const city_block *block, city_kind kind, float size,
                    float reach, bool on_outline) {
    float offset[2];
    for (int axis = 0; axis < 2; axis++) offset[axis] = layout_between(layout, -reach, reach);
    const int outer = fabsf(offset[1]) > fabsf(offset[0]);
    if (on_outline) offset[outer] = copysignf(reach, offset[outer]);
    size *= layout_between(layout, 0.75f, 1.25f);
    const float y = block->use == USE_WATER ? WATER_LEVEL : 0;
    layout_add(layout, (city_object){
                           kind,
                           {block->x + offset[0], y, block->z + offset[1]},
                           {size, size, size},
                           kind == KIND_RIPPLE ? 0 : layout_between(layout, 0, 4 * QUARTER_TURN)});
}

static void lay_trees(city_layout *layout, const city_block *block) {
    static const uint32_t TREES[] = {
        [USE_PARK] = 34, [USE_HOUSES] = 14, [USE_FLATS] = 12, [USE_TOWERS] = 8};
    const bool park = block->use == USE_PARK;
    for (uint32_t i = 0; i < TREES[block->use]; i++) {
        const city_kind kind = layout_chance(layout, 0.12f)          ? KIND_CHERRY
                               : park && layout_chance(layout, 0.3f) ? KIND_PINE
                                                                     : KIND_TREE;
        scatter(layout, block, kind, park ? 10 : 7, 24, !park);
    }
}

static void lay_boats(city_layout *layout, const city_block *block) {
    if (block->use == USE_WATER && layout_chance(layout, 0.35f))
        scatter(layout, block, KIND_BOAT, 1, 14, false);
}

/* Small things make up the count. */
static void lay_filler(city_layout *layout, const city_block *block) {
    if (block->use == USE_WATER) {
        scatter(layout, block, KIND_RIPPLE, 1, 0.5f * BLOCK_LENGTH, false);
    } else if (block->use <= USE_HOUSES) {
        scatter(layout, block, KIND_SHRUB, 2, 23, false);
    } else {
        scatter(layout, block, KIND_PERSON, 1, layout_between(layout, 22.5f, 25.5f), true);
    }
}

void layout_section(city_layout *layout, const city_plan *plan, uint32_t section) {
    /* By importance, since a section of a very small city fills up early. */
    static void (*const PASSES[])(city_layout *, const city_block *) = {
        lay_ground, lay_roads, lay_buildings, lay_cars, lay_lamps, lay_trees, lay_boats};
    layout->plan = plan;
    layout->random = demo_random_start(plan->seed, section);
    layout->count = 0;
    layout->wanted = plan_objects(plan, section);

    float corner[2];
    plan_corner(plan, section, corner);
    city_block blocks[SECTION_BLOCKS];
    for (int32_t i = 0; i < SECTION_BLOCKS; i++)
        blocks[i] = districts_block(plan, (int32_t)corner[0] / BLOCK_LENGTH + i % BLOCKS_ACROSS,
                                    (int32_t)corner[1] / BLOCK_LENGTH + i / BLOCKS_ACROSS);
    for (size_t pass = 0; pass < sizeof PASSES / sizeof *PASSES; pass++) {
        for (int i = 0; i < SECTION_BLOCKS; i++) PASSES[pass](layout, &blocks[i]);
    }
    while (layout->count < layout->wanted)
        lay_filler(layout, &blocks[layout->count % SECTION_BLOCKS]);
}
