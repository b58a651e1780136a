/* What fish see through the space, as the systems build it, against a look at every pair. */
#include "aquarium.h"

enum { MOST_FISH = 1500 };

typedef struct placed_fish {
    vec3s position, velocity;
    uint32_t species;
} placed_fish;

static fish_in_sight look(const boids_simulation *boids, vec3s position, uint32_t species) {
    const fish_columns fish = sight_columns(boids->fish);
    return sight_look(&fish, position, species);
}

static fish_in_sight look_at_all(const placed_fish *fish, uint32_t count, const placed_fish *self) {
    fish_in_sight sums = {0};
    for (const placed_fish *other = fish; other < fish + count; other++) {
        const vec3s offset = glms_vec3_sub(other->position, self->position);
        const float square = glms_vec3_norm2(offset);
        if (other == self || square >= SIGHT * SIGHT) continue;
        sums.push = add_scaled(sums.push, offset, -glm_pow2(1 - square / (SIGHT * SIGHT)));
        if (other->species != self->species) continue;
        sums.kin++;
        sums.kin_offset = glms_vec3_add(sums.kin_offset, offset);
        sums.kin_velocity = glms_vec3_add(sums.kin_velocity, other->velocity);
    }
    return sums;
}

/* The cube is around the origin, where cells wrap around the table's end. Returns the kin seen. */
static uint32_t compare_with_brute_force(uint32_t count, float reach) {
    static placed_fish fish[MOST_FISH];
    boids_simulation boids;
    aquarium_open(&boids, 2, 1000);
    const shoal_entity prefabs[] = {boids_create_prefab(&boids, BOIDS_SARDINE),
                                    boids_create_prefab(&boids, BOIDS_FUSILIER)};
    uint64_t random = count;
    for (uint32_t i = 0; i < count; i++) {
        fish[i].position = random_point(&random, reach);
        fish[i].velocity = random_point(&random, 5);
        fish[i].species = i % 2;
        aquarium_add(&boids, prefabs[i % 2], fish[i].position, fish[i].velocity);
    }
    aquarium_run(&boids, 1);

    uint32_t kin = 0;
    for (uint32_t i = 0; i < count; i++) {
        const fish_in_sight expected = look_at_all(fish, count, &fish[i]);
        const fish_in_sight found = look(&boids, fish[i].position, fish[i].species);
        assert_int_equal((uint32_t)found.kin, (uint32_t)expected.kin);
        assert_true(glms_vec3_distance(found.kin_offset, expected.kin_offset) < 1e-3f);
        assert_true(glms_vec3_distance(found.kin_velocity, expected.kin_velocity) < 1e-3f);
        assert_true(glms_vec3_distance(found.push, expected.push) < 1e-3f);
        kin += (uint32_t)found.kin;
    }
    aquarium_close(&boids);
    return kin;
}

static void a_dense_school_has_the_right_neighbours(void **state) {
    (void)state;
    assert_true(compare_with_brute_force(MOST_FISH, 5) > 10 * MOST_FISH);
}

static void cells_that_share_a_bucket_are_told_apart(void **state) {
    (void)state;
    assert_true(compare_with_brute_force(MOST_FISH, 30) > 50);
}

static void a_handful_of_fish_see_each_other(void **state) {
    (void)state;
    assert_int_equal(compare_with_brute_force(1, 0.5f), 0);
    assert_int_equal(compare_with_brute_force(5, 0.5f), 3 * 2 + 2 * 1);
}

static void sight_follows_fish_that_come_and_go(void **state) {
    (void)state;
    boids_simulation boids;
    aquarium_open(&boids, 2, 100);
    const shoal_entity prefab = boids_create_prefab(&boids, BOIDS_TANG);
    const shoal_entity first = aquarium_add(&boids, prefab, GLMS_XUP, GLMS_ZUP);
    aquarium_run(&boids, 1);
    assert_true(look(&boids, GLMS_VEC3_ZERO, BOIDS_TANG).kin == 1);

    aquarium_add(&boids, prefab, GLMS_YUP, GLMS_ZUP);
    aquarium_run(&boids, 1);
    assert_true(look(&boids, GLMS_VEC3_ZERO, BOIDS_TANG).kin == 2);

    shoal_destroy(boids.world, first);
    aquarium_run(&boids, 1);
    assert_true(look(&boids, GLMS_VEC3_ZERO, BOIDS_TANG).kin == 1);
    aquarium_close(&boids);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dense_school_has_the_right_neighbours),
        cmocka_unit_test(cells_that_share_a_bucket_are_told_apart),
        cmocka_unit_test(a_handful_of_fish_see_each_other),
        cmocka_unit_test(sight_follows_fish_that_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
