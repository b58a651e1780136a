/* What the fish do. */
#include "aquarium.h"

enum { FLOCK = 200 };

static void add_flock(const boids_simulation *boids, shoal_entity *fish, float reach, float speed) {
    const shoal_entity prefab = boids_create_prefab(boids, BOIDS_SARDINE);
    uint64_t random = 1;
    for (uint32_t i = 0; i < FLOCK; i++) {
        const vec3s position = random_point(&random, reach);
        fish[i] = aquarium_add(boids, prefab, position, random_point(&random, speed));
    }
}

/* The mean cosine between the headings of fish that see each other. */
static float agreement(const boids_simulation *boids, const shoal_entity *fish) {
    float sum = 0, pairs = 0;
    for (uint32_t i = 0; i < FLOCK; i++) {
        const vec3s position = position_of(boids, fish[i]);
        for (uint32_t j = 0; j < i; j++) {
            if (glms_vec3_distance(position, position_of(boids, fish[j])) > SIGHT) continue;
            sum += cosf(glms_vec3_angle(velocity_of(boids, fish[i]), velocity_of(boids, fish[j])));
            pairs++;
        }
    }
    assert_true(pairs > FLOCK);
    return sum / pairs;
}

static void a_flock_without_a_target_aligns_and_stays_together(void **state) {
    (void)state;
    boids_simulation boids;
    aquarium_open(&boids, 1, 1000);
    shoal_entity fish[FLOCK];
    add_flock(&boids, fish, 3, 4);
    assert_true(agreement(&boids, fish) < 0.1f);
    aquarium_run(&boids, 180);
    assert_true(agreement(&boids, fish) > 0.95f);
    aquarium_close(&boids);
}

static void even_fast_fish_stay_in_the_tank(void **state) {
    (void)state;
    boids_simulation boids;
    aquarium_open(&boids, 1, 10);
    shoal_entity fish[FLOCK];
    add_flock(&boids, fish, 10, 100);
    for (int frame = 0; frame < 120; frame++) {
        aquarium_run(&boids, 1);
        for (uint32_t i = 0; i < FLOCK; i++)
            assert_true(glms_vec3_max(glms_vec3_abs(position_of(&boids, fish[i]))) <= 10);
    }
    aquarium_close(&boids);
}

/* How near a fish comes to a shark that heads almost straight for it. */
static float closest_pass(bool fleeing) {
    boids_simulation boids;
    aquarium_open(&boids, 1, 1000);
    shoal_system_enable(boids.world, shoal_system_find(boids.world, "flee"), fleeing);
    const shoal_entity fish = aquarium_add(&boids, boids_create_prefab(&boids, BOIDS_SARDINE),
                                           (vec3s){{30, 0, 0.5f}}, (vec3s){{-7, 0, 0}});
    const shoal_entity shark = aquarium_add(&boids, boids_create_prefab(&boids, BOIDS_SHARK),
                                            GLMS_VEC3_ZERO, (vec3s){{7, 0, 0}});
    float closest = INFINITY;
    for (int frame = 0; frame < 240; frame++) {
        aquarium_run(&boids, 1);
        closest = fminf(closest,
                        glms_vec3_distance(position_of(&boids, fish), position_of(&boids, shark)));
    }
    aquarium_close(&boids);
    return closest;
}

static void fish_flee_from_a_shark(void **state) {
    (void)state;
    assert_true(closest_pass(false) < 1);
    assert_true(closest_pass(true) > 4);
}

static void a_stray_fish_finds_its_target_and_faces_forward(void **state) {
    (void)state;
    boids_simulation boids;
    aquarium_open(&boids, 1, 1000);
    const shoal_value values[] = {SHOAL_VALUE(boids.target, Target, .radius = 10, .half_width = 3,
                                              .half_height = 3, .spin = 1),
                                  shoal_default(boids.transforms.position)};
    const shoal_entity target = shoal_create(boids.world, values, LENGTH(values));
    const shoal_entity fish = aquarium_add(&boids, boids_create_prefab(&boids, BOIDS_SARDINE),
                                           (vec3s){{50, 30, 0}}, GLMS_XUP);
    shoal_set(boids.world, fish, SHOAL_VALUE(boids.school, School, target));

    for (int second = 0; second < 30; second++) {
        aquarium_run(&boids, 60);
        const float *matrix = SHOAL_GET(boids.world, shoal_matrix, fish, boids.render.matrix)->m;
        assert_true(glms_vec3_angle(vector_of(&matrix[8]), velocity_of(&boids, fish)) < 0.01f);
        assert_true(matrix[5] > 0);
    }
    const float distance =
        glms_vec3_distance(position_of(&boids, fish), position_of(&boids, target));
    assert_true(fabsf(distance - 10) < 3);
    aquarium_close(&boids);
}

static uint64_t hash_after_frames(uint32_t workers, uint32_t seed) {
    boids_simulation boids;
    aquarium_open(&boids, workers, 0);
    assert_true(boids_populate(&boids, 3001, seed));
    aquarium_run(&boids, 20);
    assert_int_equal(boids.fish->count, 3001);
    const uint64_t hash = shoal_world_hash(boids.world);
    aquarium_close(&boids);
    return hash;
}

static void the_result_depends_on_the_seed_and_not_on_the_workers(void **state) {
    (void)state;
    const uint64_t alone = hash_after_frames(1, 1);
    assert_int_equal(hash_after_frames(4, 1), alone);
    assert_int_not_equal(hash_after_frames(1, 2), alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flock_without_a_target_aligns_and_stays_together),
        cmocka_unit_test(even_fast_fish_stay_in_the_tank),
        cmocka_unit_test(fish_flee_from_a_shark),
        cmocka_unit_test(a_stray_fish_finds_its_target_and_faces_forward),
        cmocka_unit_test(the_result_depends_on_the_seed_and_not_on_the_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
