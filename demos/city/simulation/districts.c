#include "districts.h"

#include "common/random.h"

#include <math.h>

static const float TURN = 6.2831853f;
static const float CENTRES_APART = 1700, CENTRE_RADIUS = 430, RIVER_HALF_WIDTH = 105;

typedef enum noise_layer { NOISE_BENDS = 1, NOISE_DENSITY, NOISE_PARKS, NOISE_SQUARES } noise_layer;

/* From 0 to 1, and the same whichever section asks. */
static float lattice(const city_plan *plan, noise_layer layer, int32_t column, int32_t row) {
    uint64_t random = demo_random_start((uint64_t)layer << 32 | plan->seed,
                                        (uint64_t)(uint32_t)column << 32 | (uint32_t)row);
    return demo_random_between(&random, 0, 1);
}

static float blend(float from, float to, float share) {
    return from + (to - from) * share * share * (3 - 2 * share);
}

static float noise(const city_plan *plan, noise_layer layer, float x, float z) {
    const int32_t column = (int32_t)floorf(x), row = (int32_t)floorf(z);
    float edges[2];
    for (int32_t i = 0; i < 2; i++)
        edges[i] = blend(lattice(plan, layer, column, row + i),
                         lattice(plan, layer, column + 1, row + i), x - (float)column);
    return blend(edges[0], edges[1], z - (float)row);
}

static float middle(const city_plan *plan) {
    return 0.5f * (float)(plan_side(plan) * SECTION_LENGTH);
}

float districts_river_radius(const city_plan *plan) {
    return 0.5f * middle(plan);
}

bool districts_has_bridges(const city_plan *plan, int32_t road) {
    return fabsf((float)(road * BLOCK_LENGTH) - middle(plan)) <
           0.68f * districts_river_radius(plan);
}

static float river_radius_at(const city_plan *plan, float angle) {
    const float phase = TURN * lattice(plan, NOISE_BENDS, 0, 0);
    return districts_river_radius(plan) *
           (1 + 0.035f * sinf(9 * angle + phase) + 0.04f * sinf(4 * angle));
}

void districts_river(const city_plan *plan, float angle, float outwards, float place[2]) {
    const float radius = river_radius_at(plan, angle) + outwards;
    place[0] = middle(plan) + radius * cosf(angle);
    place[1] = middle(plan) + radius * sinf(angle);
}

/* In half widths of the river, which is narrower in a small city. */
static float from_river(const city_plan *plan, const city_block *block) {
    const float x = block->x - middle(plan), z = block->z - middle(plan);
    return fabsf(hypotf(x, z) - river_radius_at(plan, atan2f(z, x))) /
           fminf(RIVER_HALF_WIDTH, 0.2f * districts_river_radius(plan));
}

/* The centres take the banks in turn. */
static float density_of(const city_plan *plan, const city_block *block) {
    const float radius = districts_river_radius(plan), reach = fminf(CENTRE_RADIUS, 0.6f * radius);
    const uint32_t centres = 1 + (uint32_t)(TURN * radius / CENTRES_APART);
    float density = 0.3f * noise(plan, NOISE_DENSITY, block->x / 520, block->z / 520);
    for (uint32_t i = 0; i < centres; i++) {
        float centre[2];
        districts_river(plan, TURN * ((float)i + 0.6f) / (float)centres,
                        (i % 2 ? -0.7f : 0.7f) * reach, centre);
        const float far = hypotf(block->x - centre[0], block->z - centre[1]) / reach;
        density += 0.85f * expf(-far * far);
    }
    return density;
}

static land_use use_of(const city_plan *plan, const city_block *block) {
    if (from_river(plan, block) < 1) return USE_WATER;
    const float green = noise(plan, NOISE_PARKS, block->x / 230, block->z / 230);
    if (green > 0.72f + 0.3f * block->density ||
        lattice(plan, NOISE_SQUARES, block->column, block->row) < 0.05f)
        return USE_PARK;
    return block->density > 0.45f ? USE_TOWERS : block->density > 0.19f ? USE_FLATS : USE_HOUSES;
}

city_block districts_block(const city_plan *plan, int32_t column, int32_t row) {
    city_block block = {.column = column,
                        .row = row,
                        .x = ((float)column + 0.5f) * BLOCK_LENGTH,
                        .z = ((float)row + 0.5f) * BLOCK_LENGTH};
    block.density = density_of(plan, &block);
    block.use = use_of(plan, &block);
    return block;
}
