/* Where a placeholder holds, and where it is an error. */
#include "buffers.h"

typedef struct Link {
    shoal_entity to;
} Link;

typedef struct Route {
    Number length;
    Link links[2];
    shoal_entity ends[2];
} Route;

static const shoal_field link_fields[] = {SHOAL_FIELD(Link, to, SHOAL_ENTITY), {0}};
static const shoal_field route_fields[] = {
    SHOAL_FIELD(Route, length, SHOAL_I32),
    SHOAL_FIELD(Route, links, SHOAL_STRUCT, .count = 2, .fields = link_fields),
    SHOAL_FIELD(Route, ends, SHOAL_ENTITY),
    {0}};

static shoal_component LINK;

static void register_link(shoal_world *world) {
    LINK = SHOAL_COMPONENT(world, Link, .fields = link_fields);
}

TEST(a_placeholder_is_a_target_of_later_commands) {
    shoal_commands *commands = new_buffer(world);
    const shoal_entity kept = shoal_defer_create(commands, NULL, 0);
    const shoal_entity doomed = DEFER_CREATE(commands, PLAIN(RED));
    const shoal_entity list[] = {kept, CREATE(world, PLAIN(RED)), doomed};
    assert_ok(shoal_defer_add(commands, kept, PLAIN(SHIELD)));
    assert_ok(shoal_defer_set(commands, kept, NUMBER(SHIELD, 4)));
    assert_ok(shoal_defer_enable(commands, kept, SHIELD, false));
    assert_ok(shoal_defer_destroy(commands, doomed));
    assert_ok(shoal_defer_remove(commands, doomed, RED));
    assert_ok(shoal_defer_bulk_add(commands, shoal_listed(list, 3), PLAIN(BLUE)));
    assert_ok(shoal_commands_play(world, commands));
    assert_number(world, shoal_commands_resolve(commands, kept), SHIELD, 4);
    assert_false(shoal_alive(world, shoal_commands_resolve(commands, doomed)));
    assert_int_equal(walk(world, QUERY(world, shoal_reads(BLUE), shoal_without(SHIELD)), NULL), 2);
}

TEST(placeholders_in_entity_fields_become_entities_by_every_route) {
    const shoal_kind kinds[] = {SHOAL_DATA, SHOAL_SHARED, SHOAL_CHUNK};
    for (uint32_t i = 0; i < LENGTH(kinds); i++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        const shoal_component type =
            SHOAL_COMPONENT(world, Route, .kind = kinds[i], .fields = route_fields);
        shoal_commands *commands = new_buffer(world);
        const shoal_entity real = CREATE(world, PLAIN(RED));
        const shoal_entity a = DEFER_CREATE(commands, PLAIN(RED));
        const shoal_entity b = DEFER_CREATE(commands, PLAIN(type));
        const shoal_entity c = DEFER_CREATE(commands, PLAIN(BLUE));
        const Route route = {7, {{real}, {a}}, {{0}, b}};
        const shoal_value value = SHOAL_VALUE_AT(type, &route);
        shoal_entity holders[5] = {a, b, c, DEFER_CREATE(commands, value, PLAIN(AMMO))};
        assert_ok(shoal_defer_add(commands, a, value));
        assert_ok(shoal_defer_set(commands, b, value));
        assert_ok(shoal_defer_bulk_add(commands, shoal_listed(&c, 1), value));
        shoal_spawn_desc spawn = {.count = 1, .values = {PLAIN(SCORE)}, .entities = &holders[4]};
        if (kinds[i] == SHOAL_DATA)
            spawn.arrays[0] = SHOAL_ARRAY(type, &route);
        else
            spawn.values[1] = value;
        assert_ok(shoal_defer_spawn(commands, &spawn));
        assert_ok(shoal_commands_play(world, commands));
        for (uint32_t j = 0; j < LENGTH(holders); j++)
            holders[j] = shoal_commands_resolve(commands, holders[j]);
        const Route expected = {7, {{real}, {holders[0]}}, {{0}, holders[1]}};
        for (uint32_t j = 0; j < LENGTH(holders); j++)
            assert_memory_equal(SHOAL_GET(world, Route, holders[j], type), &expected,
                                sizeof expected);
    }
}

TEST(a_long_chain_of_creates_can_each_refer_to_the_one_before) {
    register_link(world);
    shoal_commands *commands = new_buffer(world);
    shoal_entity last = {0};
    for (int i = 0; i < 500; i++) last = DEFER_CREATE(commands, SHOAL_VALUE(LINK, Link, last));
    assert_ok(shoal_commands_play(world, commands));
    uint32_t length = 0;
    for (last = shoal_commands_resolve(commands, last); shoal_alive(world, last); length++)
        last = SHOAL_GET(world, Link, last, LINK)->to;
    assert_int_equal(length, 500);
    assert_same(last, (shoal_entity){0});
}

static void assert_not_taken(Fixture *fixture, shoal_commands *commands, shoal_entity placeholder) {
    const shoal_value link = SHOAL_VALUE(LINK, Link, placeholder);
    assert_fails(shoal_defer_destroy(commands, placeholder), SHOAL_ERROR_PLACEHOLDER);
    assert_fails(shoal_defer_bulk_destroy(commands, shoal_listed(&placeholder, 1)),
                 SHOAL_ERROR_PLACEHOLDER);
    assert_refused(DEFER_CREATE(commands, link).index, SHOAL_ERROR_PLACEHOLDER);
}

TEST(a_placeholder_is_an_error_in_another_buffer_and_after_playback) {
    register_link(world);
    shoal_commands *commands = new_buffer(world), *other = new_buffer(world);
    const shoal_entity placeholder = DEFER_CREATE(commands, PLAIN(RED));
    DEFER_CREATE(other, PLAIN(BLUE));
    assert_not_taken(fixture, other, placeholder);
    assert_refused(shoal_commands_resolve(commands, placeholder).index, SHOAL_ERROR_PLACEHOLDER);
    assert_ok(shoal_commands_play(world, commands));
    assert_ok(shoal_commands_play(world, other));
    assert_refused(shoal_commands_resolve(other, placeholder).index, SHOAL_ERROR_PLACEHOLDER);
    assert_true(shoal_has(world, shoal_commands_resolve(commands, placeholder), RED));
    DEFER_CREATE(commands, PLAIN(BLUE));
    assert_not_taken(fixture, commands, placeholder);
    assert_ok(shoal_commands_play(world, commands));
    assert_refused(shoal_commands_resolve(commands, placeholder).index, SHOAL_ERROR_PLACEHOLDER);
    assert_int_equal(world_info(world).entity_count, 3);
}

TEST(a_placeholder_is_an_error_in_a_direct_call) {
    register_link(world);
    const shoal_entity real = CREATE(world, PLAIN(SHIELD), PLAIN(LINK));
    const shoal_entity placeholder = DEFER_CREATE(new_buffer(world), PLAIN(SHIELD));
    assert_false(shoal_alive(world, placeholder));
    const shoal_value link = SHOAL_VALUE(LINK, Link, placeholder);
    assert_fails(shoal_set(world, real, link), SHOAL_ERROR_PLACEHOLDER);
    assert_fails(shoal_add(world, real, link), SHOAL_ERROR_PLACEHOLDER);
    assert_refused(shoal_create(world, &link, 1).index, SHOAL_ERROR_PLACEHOLDER);
    assert_fails(shoal_bulk_set(world, shoal_listed(&real, 1), link), SHOAL_ERROR_PLACEHOLDER);
    assert_fails(shoal_bulk_destroy(world, shoal_listed(&placeholder, 1)), SHOAL_ERROR_PLACEHOLDER);
    assert_fails(shoal_add(world, placeholder, PLAIN(RED)), SHOAL_ERROR_PLACEHOLDER);
    assert_fails(shoal_set(world, placeholder, PLAIN(SHIELD)), SHOAL_ERROR_PLACEHOLDER);
    assert_fails(shoal_enable(world, placeholder, SHIELD, false), SHOAL_ERROR_PLACEHOLDER);
    assert_fails(shoal_remove(world, placeholder, SHIELD), SHOAL_ERROR_PLACEHOLDER);
    assert_fails(shoal_destroy(world, placeholder), SHOAL_ERROR_PLACEHOLDER);
    assert_true(shoal_enabled(world, real, SHIELD));
}

static void create_linked_pairs(const shoal_batch *batch, void *context) {
    (void)context;
    shoal_commands *commands = shoal_batch_commands(batch);
    for (uint32_t row = 0; row < batch->count; row++) {
        const shoal_entity owner = batch->entities[row];
        const shoal_entity pet = DEFER_CREATE(commands, SHOAL_VALUE(LINK, Link, owner));
        assert_ok(shoal_defer_add(commands, owner, SHOAL_VALUE(LINK, Link, pet)));
    }
}

static void check_parallel_links(Fixture *fixture, shoal_world *world) {
    (void)fixture;
    register_link(world);
    shoal_entity owners[8 * 5];
    spawn_teams(world, 8, 5, owners);
    SYSTEM(world, "adopt", create_linked_pairs, TERMS(shoal_reads(SCORE)), .parallel = true);
    for (int frame = 0; frame < 2; frame++) {
        run_frame(world);
        for (uint32_t i = 0; i < LENGTH(owners); i++) {
            const shoal_entity pet = SHOAL_GET(world, Link, owners[i], LINK)->to;
            assert_same(SHOAL_GET(world, Link, pet, LINK)->to, owners[i]);
        }
    }
}

TEST(each_chunk_of_a_parallel_system_has_its_own_placeholders) {
    on_every_pool(fixture, check_parallel_links);
}

/* Destroys the placeholder that the call before made, if any, and makes the next. */
static void replace_previous(const shoal_batch *batch, void *context) {
    shoal_entity *previous = context;
    shoal_commands *commands = shoal_batch_commands(batch);
    if (previous->index || previous->generation) shoal_defer_destroy(commands, *previous);
    *previous = DEFER_CREATE(commands, PLAIN(RED));
}

static void assert_misuse(Fixture *fixture, const char *system) {
    assert_fails(shoal_world_update(fixture->world, 0), SHOAL_ERROR_PLACEHOLDER);
    assert_mentions(system);
}

TEST(a_serial_systems_placeholder_holds_for_that_run_only) {
    spawn_teams(world, 3, 1, NULL);
    shoal_entity previous = {0};
    SYSTEM(world, "maker", replace_previous, &previous, TERMS(shoal_reads(SCORE)),
           .begin = replace_previous, .end = replace_previous);
    run_frame(world);
    assert_int_equal(world_info(world).entity_count, 3 + 1);
    assert_misuse(fixture, "maker");
    previous = (shoal_entity){0};
    SYSTEM(world, "borrower", replace_previous, &previous);
    assert_misuse(fixture, "borrower");
}

static void replace_in_ranges(const shoal_batch *batch, void *context) {
    shoal_batch_submit(batch, &(shoal_job_desc){replace_previous, context, .count = 2, .grain = 1});
}

TEST(a_parallel_placeholder_holds_for_that_chunk_or_range_only) {
    shoal_entity rows[3], previous = {0};
    spawn_teams(world, 1, 3, rows);
    assert_ok(shoal_enable(world, rows[1], SHIELD, false));
    SYSTEM(world, "maker", replace_previous, &previous, TERMS(shoal_reads(SHIELD)),
           .parallel = true);
    run_frame(world);
    assert_int_equal(world_info(world).entity_count, 3 + 1);
    CREATE(world, PLAIN(SHIELD));
    previous = (shoal_entity){0};
    assert_misuse(fixture, "maker");
    previous = (shoal_entity){0};
    SYSTEM(world, "maker", replace_in_ranges, &previous);
    assert_misuse(fixture, "maker");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_placeholder_is_a_target_of_later_commands),
        CASE(placeholders_in_entity_fields_become_entities_by_every_route),
        CASE(a_long_chain_of_creates_can_each_refer_to_the_one_before),
        CASE(a_placeholder_is_an_error_in_another_buffer_and_after_playback),
        CASE(a_placeholder_is_an_error_in_a_direct_call),
        CASE(each_chunk_of_a_parallel_system_has_its_own_placeholders),
        CASE(a_serial_systems_placeholder_holds_for_that_run_only),
        CASE(a_parallel_placeholder_holds_for_that_chunk_or_range_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
