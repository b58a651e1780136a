/* Chunk components: which value a chunk has after each kind of move. */
#include "support/shorthand.h"

static shoal_entity cells[4000];

TEST(adding_changes_the_archetype_and_setting_moves_nothing) {
    SPAWN(world, 3, cells, NOTHING);
    assert_ok(shoal_add(world, cells[0], PLAIN(TILE)));
    assert_int_not_equal(chunk_of(world, cells[0]).archetype, chunk_of(world, cells[1]).archetype);
    assert_ok(shoal_add(world, cells[1], NUMBER(TILE, 4)));
    assert_number(world, cells[0], TILE, 4);
    const Number *score = SHOAL_GET(world, Number, cells[0], SCORE);
    assert_ok(shoal_set(world, cells[0], NUMBER(TILE, 5)));
    assert_number(world, cells[1], TILE, 5);
    *SHOAL_MODIFY(world, Number, cells[1], TILE) = 6;
    assert_number(world, cells[0], TILE, 6);
    assert_ptr_equal(SHOAL_GET(world, Number, cells[0], SCORE), score);
}

TEST(the_value_stays_as_the_chunk_grows_and_the_next_chunk_has_the_default) {
    const shoal_entity first = CREATE(world, PLAIN(SCORE), NUMBER(TILE, 8));
    const uint32_t capacity = archetype_info(world, first).chunk_capacity;
    for (uint32_t i = 1; i < capacity; i++)
        assert_number(world, CREATE(world, PLAIN(SCORE), PLAIN(TILE)), TILE, 8);
    assert_number(world, CREATE(world, PLAIN(SCORE), PLAIN(TILE)), TILE, TILE_DEFAULT);
}

static void assert_tiles(shoal_world *world, const Number *expected, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) assert_number(world, cells[i], TILE, expected[i]);
}

TEST(values_stay_when_whole_chunks_change_archetype) {
    static Number tiles[LENGTH(cells)];
    SPAWN(world, LENGTH(cells), cells, PLAIN(TILE));
    for (uint32_t i = 0; i < LENGTH(cells); i++) {
        if (row_of(world, cells[i]) == 0) assert_ok(shoal_set(world, cells[i], NUMBER(TILE, i)));
        tiles[i] = number_of(world, cells[i], TILE);
    }
    const shoal_targets all = shoal_matching(QUERY(world, shoal_reads(TILE)));
    const shoal_component types[] = {RED, AWAKE, TEAM, POSITION, SHIELD};
    for (uint32_t i = 0; i < LENGTH(types); i++) {
        assert_ok(shoal_bulk_add(world, all, PLAIN(types[i])));
        assert_tiles(world, tiles, LENGTH(cells));
        assert_ok(shoal_bulk_remove(world, all, types[i]));
        assert_tiles(world, tiles, LENGTH(cells));
    }
}

TEST(a_relabelled_chunk_is_not_poured_into_an_occupied_one) {
    cells[0] = CREATE(world, NUMBER(TILE, 1));
    cells[1] = CREATE(world, NUMBER(TILE, 2), PLAIN(RED));
    assert_ok(shoal_bulk_remove(world, shoal_matching(QUERY(world, shoal_reads(RED))), RED));
    assert_tiles(world, (Number[]){1, 2}, 2);
}

TEST(cells_that_each_drop_a_tag_keep_their_tiles_state) {
    SPAWN(world, 4, cells, NUMBER(TEAM, 1), NUMBER(TILE, 5), PLAIN(RED));
    SPAWN(world, 4, cells + 4, NUMBER(TEAM, 2), NUMBER(TILE, 6), PLAIN(RED));
    const Number tiles[] = {5, 5, 5, 5, 6, 6, 6, 6};
    for (uint32_t i = 0; i < 8; i++) assert_ok(shoal_remove(world, cells[i], RED));
    assert_tiles(world, tiles, 8);
    for (uint32_t i = 0; i < 8; i++) assert_ok(shoal_add(world, cells[i], PLAIN(POSITION)));
    assert_tiles(world, tiles, 8);
    assert_ok(shoal_bulk_add(world, shoal_listed(cells + 2, 4), PLAIN(HEALTH)));
    assert_tiles(world, tiles, 8);
}

TEST(an_occupied_destination_keeps_its_own_value) {
    cells[0] = CREATE(world, PLAIN(SCORE), NUMBER(TILE, 1));
    SPAWN(world, 3, cells + 1, NUMBER(TILE, 2), PLAIN(RED));
    assert_ok(shoal_remove(world, cells[1], RED));
    assert_tiles(world, (Number[]){1, 1, 2, 2}, 4);
}

TEST(a_new_chunk_for_other_shared_values_has_the_default) {
    SPAWN(world, 4, cells, NUMBER(TEAM, 1), NUMBER(TILE, 5));
    assert_ok(shoal_set(world, cells[0], NUMBER(TEAM, 2)));
    assert_ok(shoal_bulk_set(world, shoal_listed(cells + 1, 1), NUMBER(TEAM, 3)));
    assert_tiles(world, (Number[]){TILE_DEFAULT, TILE_DEFAULT, 5, 5}, 4);
}

TEST(one_chunk_component_comes_and_goes_without_disturbing_another) {
    const shoal_component bounds = SHOAL_COMPONENT(world, double, .kind = SHOAL_CHUNK);
    SPAWN(world, 2, cells, SHOAL_VALUE(bounds, double, 2.5));
    assert_ok(shoal_bulk_add(world, shoal_listed(cells, 2), NUMBER(TILE, 3)));
    assert_tiles(world, (Number[]){3, 3}, 2);
    assert_ok(shoal_remove(world, cells[0], TILE));
    for (uint32_t i = 0; i < 2; i++)
        assert_true(*SHOAL_GET(world, double, cells[i], bounds) == 2.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(adding_changes_the_archetype_and_setting_moves_nothing),
        CASE(the_value_stays_as_the_chunk_grows_and_the_next_chunk_has_the_default),
        CASE(values_stay_when_whole_chunks_change_archetype),
        CASE(a_relabelled_chunk_is_not_poured_into_an_occupied_one),
        CASE(cells_that_each_drop_a_tag_keep_their_tiles_state),
        CASE(an_occupied_destination_keeps_its_own_value),
        CASE(a_new_chunk_for_other_shared_values_has_the_default),
        CASE(one_chunk_component_comes_and_goes_without_disturbing_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
