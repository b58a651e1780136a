#include "stage.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

/* 48 bits. Not every C library has erand48. */
static uint64_t next_random(Stage *stage) {
    uint64_t state = 0;
    memcpy(&state, stage->seed, sizeof stage->seed);
    state = (state * UINT64_C(0x5DEECE66D) + 11) % (UINT64_C(1) << 48);
    memcpy(stage->seed, &state, sizeof stage->seed);
    return state;
}

static float between(Stage *stage, float least, float most) {
    return least + (most - least) * (float)((double)next_random(stage) * 0x1p-48);
}

static void random_vector(Stage *stage, float reach, float *vector) {
    for (int axis = 0; axis < 3; axis++) vector[axis] = between(stage, -reach, reach);
}

uint32_t stage_roll(Stage *stage, uint32_t bound) {
    return (uint32_t)(next_random(stage) >> 17) % bound;
}

void stage_open(Stage *stage, Fixture *fixture, uint32_t workers, unsigned short seed) {
    shoal_world *world = fixture_reopen(
        fixture, (FixtureOptions){.world = {.workers = workers, .inline_nanoseconds = 1}});
    *stage = (Stage){.world = world, .seed = {1, 2, seed}};
    assert_ok(shoal_render_register(world, &stage->types));
    stage->renderer = shoal_renderer_create(world);
    assert_non_null(stage->renderer);
    stage->district = SHOAL_COMPONENT(world, Number, .name = "District", .kind = SHOAL_SHARED);
    stage->drawable =
        QUERY(world, shoal_reads(stage->types.matrix), shoal_reads(stage->types.mesh));
    for (uint32_t mesh = 0; mesh < MESHES - 1; mesh++) stage_describe_mesh(stage, mesh);
}

void stage_close(Stage *stage) {
    shoal_renderer_destroy(stage->renderer);
}

/* Levels name meshes that entities also have, so that draws must be merged. */
void stage_describe_mesh(Stage *stage, uint32_t mesh) {
    shoal_mesh_desc desc = {.radius = between(stage, 0.2F, 4)};
    random_vector(stage, 3, desc.centre);
    float distance = 0;
    for (uint32_t i = 0, n = stage_roll(stage, SHOAL_MAX_DETAIL_LEVELS + 1); i < n; i++) {
        distance += between(stage, 10, 100);
        desc.levels[i] = (shoal_detail_level){stage_roll(stage, MESHES), distance};
    }
    if (stage_roll(stage, 2)) desc.draw_distance = distance + between(stage, 50, 200);
    assert_ok(shoal_renderer_set_mesh(stage->renderer, mesh, &desc));
    stage->meshes[mesh] = desc;
}

shoal_render_mesh stage_random_mesh(Stage *stage) {
    const uint32_t bits = stage_roll(stage, 8 * MESHES);
    return (shoal_render_mesh){bits / 8, bits & 1, (bits & 2) != 0, (bits & 4) != 0};
}

shoal_view_desc stage_random_view(Stage *stage) {
    shoal_view_desc view = {.shadow_casters_only = stage_roll(stage, 4) == 0};
    view.slot = stage_roll(stage, SHOAL_MAX_VIEWS);
    vec3 target;
    random_vector(stage, 120, view.eye);
    random_vector(stage, 50, target);
    mat4 look, lens, both;
    glm_lookat(view.eye, target, (vec3){0, 1, 0}, look);
    const float width = between(stage, 0.4F, 2), depth = between(stage, 60, 400);
    if (stage_roll(stage, 4)) {
        glm_perspective(width, 1.5F, 5, depth, lens);
    } else {
        glm_ortho(-50 * width, 50 * width, -40, 40, 5, depth, lens);
    }
    glm_mat4_mul(lens, look, both);
    memcpy(view.view_projection.m, both, sizeof both);
    return view;
}

shoal_matrix stage_random_matrix(Stage *stage, const float *centre, float spread) {
    vec3 place, axis, scale;
    random_vector(stage, spread, place);
    random_vector(stage, 1, axis);
    random_vector(stage, 3, scale);
    for (int i = 0; i < 3; i++) place[i] += centre[i];
    mat4 product;
    glm_translate_make(product, place);
    if (stage_roll(stage, 4) == 0) glm_scale(product, (vec3){2, 1, 0.5F});
    glm_rotate(product, between(stage, 0, 6), axis);
    glm_scale(product, scale);
    shoal_matrix matrix;
    memcpy(matrix.m, product, sizeof product);
    return matrix;
}

void stage_add_cluster(Stage *stage, uint32_t count, bool with_bounds) {
    assert_true(stage->entity_count + count <= MOST_ENTITIES);
    vec3 centre;
    random_vector(stage, 100, centre);
    const float spread = between(stage, 1, 30);
    shoal_matrix *matrices = test_malloc(count * sizeof *matrices);
    for (uint32_t i = 0; i < count; i++) matrices[i] = stage_random_matrix(stage, centre, spread);
    const shoal_render_mesh mesh = stage_random_mesh(stage);
    const shoal_spawn_desc cluster = {
        .count = count,
        .values = {SHOAL_VALUE_AT(stage->types.mesh, &mesh),
                   NUMBER(stage->district, stage->entity_count),
                   with_bounds ? PLAIN(stage->types.bounds) : NOTHING},
        .arrays = {SHOAL_ARRAY(stage->types.matrix, matrices)},
        .entities = stage->entities + stage->entity_count};
    assert_ok(shoal_spawn(stage->world, &cluster));
    stage->entity_count += count;
    test_free(matrices);
}
