/* A value passed in may point at memory that the call itself moves or overwrites. The tests'
 * allocator spoils what is freed, and so does reusing a block. */
#include "trees.h"

enum { CALLS = 300 };

static shoal_value value_at(shoal_world *world, shoal_component given, shoal_entity entity,
                            shoal_component held) {
    return SHOAL_VALUE_AT(given, SHOAL_GET(world, Number, entity, held));
}

TEST(a_copy_of_a_subtree_takes_a_value_from_a_chunk_that_grows) {
    const shoal_entity prefab = CREATE(world, NUMBER(SCORE, 1), PLAIN(shoal_prefab_tag()));
    attach(world, CREATE(world, PLAIN(SCORE), PLAIN(RED), PLAIN(shoal_prefab_tag())), prefab);
    attach(world, CREATE(world, PLAIN(SCORE), PLAIN(BLUE), PLAIN(shoal_prefab_tag())), prefab);
    shoal_entity first, made;
    assert_ok(shoal_instantiate(
        world, prefab,
        &(shoal_spawn_desc){.count = 1, .values = {NUMBER(SCORE, 789)}, .entities = &first}));
    for (int call = 0; call < CALLS; call++) {
        assert_ok(shoal_instantiate(
            world, prefab,
            &(shoal_spawn_desc){
                .count = 1, .values = {value_at(world, SCORE, first, SCORE)}, .entities = &made}));
        assert_number(world, made, SCORE, 789);
    }
}

TEST(a_child_takes_a_value_from_the_parent_that_its_creation_moves) {
    for (int call = 0; call < CALLS; call++) {
        const shoal_entity parent = CREATE(world, NUMBER(SCORE, call));
        CREATE(world, NUMBER(SCORE, -1));
        const shoal_value value = value_at(world, SCORE, parent, SCORE);
        assert_number(world, shoal_create_child(world, parent, &value, 1), SCORE, call);
    }
}

TEST(a_creation_reads_the_chunk_value_that_it_overwrites) {
    const shoal_entity first = CREATE(world, NUMBER(SCORE, 1), NUMBER(HEALTH, 1), NUMBER(TILE, 2));
    const Number *tile = SHOAL_GET(world, Number, first, TILE);
    shoal_entity made;
    assert_ok(shoal_spawn(
        world, &(shoal_spawn_desc){.count = 1,
                                   .values = {NUMBER(TILE, 9), SHOAL_VALUE_AT(SCORE, tile)},
                                   .arrays = {SHOAL_ARRAY(HEALTH, tile)},
                                   .entities = &made}));
    assert_number(world, made, SCORE, 2);
    assert_number(world, made, HEALTH, 2);
    assert_number(world, made, TILE, 9);
}

TEST(a_waiting_message_is_sent_again) {
    const shoal_component note =
        SHOAL_COMPONENT(world, Number, .name = "Note", .kind = SHOAL_MESSAGE);
    uint32_t count;
    assert_ok(shoal_send(world, NUMBER(note, 77)));
    for (int call = 0; call < CALLS; call++)
        assert_ok(shoal_send(
            world, SHOAL_VALUE_AT(note, (const Number *)waiting_messages(world, note, &count))));
    const Number *waiting = waiting_messages(world, note, &count);
    assert_int_equal(count, CALLS + 1);
    for (uint32_t i = 0; i < count; i++) assert_int_equal(waiting[i], 77);
}

TEST(a_creation_takes_a_value_from_the_queue_that_it_makes_grow) {
    const shoal_component link = link_type(world, "Link", SHOAL_DATA);
    const shoal_component added = shoal_added_message(world, link);
    const shoal_entity first = CREATE(world, PLAIN(link));
    for (int call = 0; call < CALLS; call++) {
        uint32_t count;
        const shoal_spawn_desc one = {
            .count = 1,
            .values = {SHOAL_VALUE_AT(link, (const Link *)waiting_messages(world, added, &count))},
            .entities = &(shoal_entity){0}};
        assert_ok(call % 2 ? shoal_spawn(world, &one) : shoal_instantiate(world, first, &one));
        assert_link(world, *one.entities, link, call % 2 ? first : *one.entities);
    }
}

TEST(a_replacement_that_names_a_member_names_that_of_each_copy) {
    const shoal_component alike = link_type(world, "Alike", SHOAL_DATA);
    const shoal_component each = link_type(world, "Each", SHOAL_DATA);
    const shoal_component shared = link_type(world, "Shared", SHOAL_SHARED);
    const shoal_entity ship = CREATE(world, PLAIN(alike), PLAIN(each), PLAIN(shared));
    const shoal_entity gun = attach(world, CREATE(world, PLAIN(RED)), ship),
                       stranger = CREATE(world, PLAIN(RED));
    const Link links[] = {{gun}, {stranger}, {ship}};
    shoal_entity copies[3];
    assert_ok(shoal_instantiate(world, ship,
                                &(shoal_spawn_desc){.count = 3,
                                                    .values = {LINK(alike, gun), LINK(shared, gun)},
                                                    .arrays = {SHOAL_ARRAY(each, links)},
                                                    .entities = copies}));
    const shoal_entity expected[] = {child_of(world, copies[0], 0), stranger, copies[2]};
    for (uint32_t i = 0; i < 3; i++) {
        assert_link(world, copies[i], alike, child_of(world, copies[i], 0));
        assert_link(world, copies[i], shared, child_of(world, copies[i], 0));
        assert_link(world, copies[i], each, expected[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_copy_of_a_subtree_takes_a_value_from_a_chunk_that_grows),
        CASE(a_child_takes_a_value_from_the_parent_that_its_creation_moves),
        CASE(a_creation_reads_the_chunk_value_that_it_overwrites),
        CASE(a_waiting_message_is_sent_again),
        CASE(a_creation_takes_a_value_from_the_queue_that_it_makes_grow),
        CASE(a_replacement_that_names_a_member_names_that_of_each_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
