/* A call that follows others like it is checked no less. */
#include "support/shorthand.h"

enum { COUNT = 100, WARM = 40 };
static shoal_entity entities[COUNT];

static void add_to_some(shoal_world *world) {
    SPAWN(world, COUNT, entities, PLAIN(POSITION));
    for (uint32_t i = 0; i < WARM; i++) assert_ok(shoal_add(world, entities[i], NUMBER(SHIELD, 1)));
}

TEST(a_repeated_addition_is_still_checked) {
    add_to_some(world);
    const uint64_t wide[2] = {0};
    assert_fails(shoal_add(world, entities[WARM], SHOAL_VALUE_AT(SHIELD, &wide)),
                 SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_add(world, entities[WARM], (shoal_value){SHIELD, sizeof(Number), NULL}),
                 SHOAL_ERROR_INVALID_ARGUMENT);
    assert_ok(shoal_destroy(world, entities[WARM]));
    assert_fails(shoal_add(world, entities[WARM], NUMBER(SHIELD, 1)), SHOAL_ERROR_DEAD_ENTITY);
    assert_ok(shoal_add(world, entities[0], NUMBER(SHIELD, 2)));
    assert_int_equal(walk(world, QUERY(world, shoal_reads(SHIELD)), NULL), WARM);
}

static void count_messages(const shoal_batch *batch, void *context) {
    *(uint32_t *)context += batch->count;
}

TEST(a_repeated_addition_tells_an_observer_that_came_meanwhile) {
    add_to_some(world);
    uint32_t heard = 0;
    const shoal_component added = shoal_added_message(world, SHIELD);
    shoal_system_create(
        world, &(shoal_system_desc){
                   .name = "listen", .run = count_messages, .context = &heard, .handles = added});
    assert_ok(shoal_add(world, entities[WARM], NUMBER(SHIELD, 1)));
    assert_ok(shoal_world_update(world, 0));
    assert_int_equal(heard, 1);
}

TEST(a_repeated_toggle_follows_a_chunk_that_grew) {
    SPAWN(world, 3, entities, PLAIN(AWAKE), PLAIN(SHIELD));
    assert_ok(shoal_enable(world, entities[0], SHIELD, false));
    assert_ok(shoal_enable(world, entities[0], AWAKE, false));
    SPAWN(world, COUNT - 3, entities + 3, PLAIN(AWAKE), PLAIN(SHIELD));
    assert_ok(shoal_enable(world, entities[1], AWAKE, false));
    assert_ok(shoal_enable(world, entities[2], SHIELD, false));
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(shoal_enabled(world, entities[i], AWAKE), i > 1);
        assert_int_equal(shoal_enabled(world, entities[i], SHIELD), i != 0 && i != 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_repeated_addition_is_still_checked),
        CASE(a_repeated_addition_tells_an_observer_that_came_meanwhile),
        CASE(a_repeated_toggle_follows_a_chunk_that_grew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
