/* A growable array per entity. */
#include "commands/buffers.h"

enum { INLINE = 4, LONG = 300, ROWS = 2000, BLANK = -7 };
static shoal_component PATH;
static Number steps[LONG + ROWS];
static shoal_entity entities[ROWS];

static void register_path(shoal_world *world) {
    for (uint32_t i = 0; i < LENGTH(steps); i++) steps[i] = (Number)i;
    PATH = SHOAL_COMPONENT(world, Number, .name = "Path", .kind = SHOAL_BUFFER, .enableable = true,
                           .inline_count = INLINE, .default_value = &(Number){BLANK});
}

/* The numbers from `first`. */
#define STEPS(first, count) SHOAL_ITEMS(PATH, steps + (first), count)

static const Number *items_of(shoal_world *world, shoal_entity entity, uint32_t expected_count) {
    uint32_t count;
    const Number *items = SHOAL_GET_BUFFER(world, Number, entity, PATH, &count);
    assert_non_null(items);
    assert_int_equal(count, expected_count);
    return items;
}

#define assert_steps(world, entity, first, count) \
    assert_memory_equal(items_of(world, entity, count), steps + (first), (count) * sizeof(Number))

static shoal_buffer open_path(shoal_world *world, shoal_entity entity) {
    return SHOAL_MODIFY_BUFFER(world, Number, entity, PATH);
}

TEST(a_buffer_starts_empty_and_an_absent_one_is_quietly_null) {
    register_path(world);
    items_of(world, CREATE(world, PLAIN(PATH)), 0);
    const shoal_entity lacking[] = {CREATE(world, PLAIN(RED)), {0}};
    for (uint32_t i = 0; i < LENGTH(lacking); i++) {
        uint32_t count = 1;
        assert_null(SHOAL_GET_BUFFER(world, Number, lacking[i], PATH, &count));
        assert_int_equal(count, 0);
        assert_null(open_path(world, lacking[i]).items);
    }
}

TEST(items_stay_in_the_chunk_while_they_fit) {
    register_path(world);
    const shoal_entity entity = CREATE(world, PLAIN(PATH));
    shoal_buffer buffer = open_path(world, entity);
    const void *cell = buffer.items;
    const shoal_chunk_info chunk = chunk_of(world, entity);
    assert_in_range((uintptr_t)cell, (uintptr_t)chunk.entities - chunk.bytes,
                    (uintptr_t)chunk.entities + chunk.bytes);
    for (uint32_t i = 0; i < LONG; i++) {
        assert_ok(SHOAL_BUFFER_APPEND(&buffer, steps + i, 1));
        assert_int_equal(buffer.count, i + 1);
        assert_int_equal(buffer.items == cell, i < INLINE);
        assert_steps(world, entity, 0, i + 1);
    }
}

TEST(resizing_fills_with_the_default_and_removal_keeps_the_order) {
    register_path(world);
    const shoal_entity entity = CREATE(world, STEPS(0, 6));
    shoal_buffer buffer = open_path(world, entity);
    assert_ok(shoal_buffer_remove(&buffer, 1, 2));
    assert_ok(shoal_buffer_remove(&buffer, 4, 0));
    assert_ok(shoal_buffer_resize(&buffer, 3));
    assert_ok(shoal_buffer_resize(&buffer, 5));
    const Number expected[] = {0, 3, 4, BLANK, BLANK};
    assert_memory_equal(items_of(world, entity, 5), expected, sizeof expected);
}

TEST(items_passed_in_may_lie_in_the_buffer_or_in_a_row_that_moves) {
    register_path(world);
    const shoal_entity entity = CREATE(world, STEPS(0, 3));
    shoal_buffer buffer = open_path(world, entity);
    while (buffer.count < 3 * 256)
        assert_ok(SHOAL_BUFFER_APPEND(&buffer, (const Number *)buffer.items, buffer.count));
    for (uint32_t i = 0; i < buffer.count; i++)
        assert_int_equal(((Number *)buffer.items)[i], i % 3);
    assert_ok(shoal_set(world, entity, STEPS(0, LONG)));
    for (uint32_t count = LONG; count > 2; count /= 2) {
        const shoal_value tail = SHOAL_ITEMS(PATH, items_of(world, entity, count) + 1, count / 2);
        const uint32_t first = (uint32_t) * (const Number *)tail.data;
        assert_ok(count % 2 ? shoal_set(world, entity, tail)
                            : shoal_bulk_set(world, shoal_listed(&entity, 1), tail));
        assert_steps(world, entity, first, count / 2);
    }
    assert_ok(shoal_set(world, entity, STEPS(5, 2)));
    for (uint32_t i = 0; i < LONG; i++)
        assert_steps(world, CREATE(world, SHOAL_ITEMS(PATH, items_of(world, entity, 2), 2)), 5, 2);
}

TEST(every_call_and_command_that_takes_a_value_fills_a_buffer) {
    register_path(world);
    shoal_commands *commands = shoal_commands_create(world);
    const uint32_t counts[] = {0, 1, INLINE, INLINE + 1, LONG};
    for (uint32_t i = 0; i < LENGTH(counts); i++) {
        const shoal_value value = STEPS(9, counts[i]);
        SPAWN(world, 6, entities, NOTHING);
        SPAWN(world, 8, entities + 6, STEPS(0, i % 2 ? 2 : 50));
        assert_ok(shoal_add(world, entities[0], value));
        assert_ok(shoal_defer_add(commands, entities[1], value));
        assert_ok(shoal_bulk_add(world, shoal_listed(entities + 2, 2), value));
        /* The last of these has the buffer already. */
        assert_ok(shoal_defer_bulk_add(commands, shoal_listed(entities + 4, 3), value));
        assert_ok(shoal_add(world, entities[7], value));
        assert_ok(shoal_set(world, entities[8], value));
        assert_ok(shoal_defer_set(commands, entities[9], value));
        assert_ok(shoal_bulk_set(world, shoal_listed(entities + 10, 2), value));
        assert_ok(shoal_defer_bulk_set(commands, shoal_listed(entities + 12, 2), value));
        entities[14] = CREATE(world, value);
        SPAWN(world, 2, entities + 15, value);
        entities[17] = DEFER_CREATE(commands, value);
        assert_ok(shoal_defer_spawn(commands,
                                    &(shoal_spawn_desc){2, {value}, .entities = entities + 18}));
        assert_ok(shoal_commands_play(world, commands));
        for (uint32_t j = 17; j < 20; j++)
            entities[j] = shoal_commands_resolve(commands, entities[j]);
        for (uint32_t j = 0; j < 20; j++) assert_steps(world, entities[j], 9, counts[i]);
    }
}

TEST(a_run_of_commands_keeps_each_length) {
    register_path(world);
    shoal_commands *commands = shoal_commands_create(world);
    SPAWN(world, LONG, entities, NOTHING);
    shoal_entity *created = entities + LONG;
    for (uint32_t i = 0; i < LONG; i++)
        assert_ok(shoal_defer_add(commands, entities[i], STEPS(i, i / 20)));
    for (uint32_t i = 0; i < LONG; i++) created[i] = DEFER_CREATE(commands, STEPS(i, i / 20));
    assert_ok(shoal_commands_play(world, commands));
    for (uint32_t i = 0; i < LONG; i++) {
        assert_steps(world, entities[i], i, i / 20);
        assert_steps(world, shoal_commands_resolve(commands, created[i]), i, i / 20);
    }
}

TEST(placeholders_in_items_are_replaced) {
    const shoal_field fields[] = {{"entity", 0, sizeof(shoal_entity), SHOAL_ENTITY}, {0}};
    const shoal_component crew =
        SHOAL_COMPONENT(world, shoal_entity, .kind = SHOAL_BUFFER, .fields = fields);
    shoal_commands *commands = shoal_commands_create(world);
    assert_ok(shoal_defer_spawn(commands, &(shoal_spawn_desc){LONG, .entities = entities}));
    const shoal_entity ship = DEFER_CREATE(commands, SHOAL_ITEMS(crew, entities, LONG));
    assert_ok(shoal_commands_play(world, commands));
    uint32_t count;
    const shoal_entity *members =
        SHOAL_GET_BUFFER(world, shoal_entity, shoal_commands_resolve(commands, ship), crew, &count);
    assert_int_equal(count, LONG);
    for (uint32_t i = 0; i < LONG; i++)
        assert_same(members[i], shoal_commands_resolve(commands, entities[i]));
}

TEST(without_data_add_keeps_the_items_and_set_empties_them) {
    register_path(world);
    const shoal_entity entity = CREATE(world, STEPS(0, LONG));
    assert_ok(shoal_add(world, entity, PLAIN(PATH)));
    assert_ok(shoal_bulk_add(world, shoal_listed(&entity, 1), PLAIN(PATH)));
    assert_steps(world, entity, 0, LONG);
    assert_ok(shoal_set(world, entity, PLAIN(PATH)));
    items_of(world, entity, 0);
}

TEST(items_and_bits_survive_moves_hole_filling_compaction_and_trims) {
    register_path(world);
    for (uint32_t i = 0; i < ROWS; i++) {
        entities[i] = CREATE(world, STEPS(i, i % 9), NUMBER(TEAM, 1), PLAIN(SCORE));
        assert_ok(shoal_enable(world, entities[i], PATH, i % 5));
    }
    for (uint32_t i = 0; i < ROWS; i += 4) {
        assert_ok(shoal_destroy(world, entities[i]));
        assert_ok(shoal_remove(world, entities[i + 1], PATH));
        assert_ok(shoal_set(world, entities[i + 2], NUMBER(TEAM, 2)));
    }
    assert_ok(shoal_bulk_add(world, shoal_listed(entities, ROWS), PLAIN(RED)));
    assert_ok(shoal_bulk_add(world, shoal_listed(entities, ROWS / 2), PLAIN(POSITION)));
    assert_ok(shoal_bulk_remove(world, shoal_matching(EVERYTHING(world)), SCORE));
    assert_ok(shoal_world_compact(world));
    assert_ok(shoal_world_trim(world));
    for (uint32_t i = 0; i < ROWS; i++) {
        if (i % 4 < 2) continue;
        assert_steps(world, entities[i], i, i % 9);
        assert_int_equal(shoal_enabled(world, entities[i], PATH), i % 5 != 0);
    }
}

TEST(memory_is_given_back_by_every_route) {
    register_path(world);
    enum { VAST = 1 << 20, ROUTES = 9 };
    for (uint32_t route = 0; route < ROUTES; route++) {
        const shoal_entity entity = CREATE(world, STEPS(0, 2));
        const shoal_targets all = shoal_matching(EVERYTHING(world));
        shoal_buffer buffer = open_path(world, entity);
        assert_ok(shoal_buffer_resize(&buffer, VAST));
        assert_ok(shoal_buffer_resize(&buffer, LONG));
        assert_true(world_info(world).bytes > VAST * sizeof(Number));
        switch (route) {
        case 0: assert_ok(shoal_buffer_resize(&buffer, 0)); break;
        case 1: assert_ok(shoal_buffer_remove(&buffer, 0, LONG)); break;
        case 2: assert_ok(shoal_set(world, entity, STEPS(0, 50))); break;
        case 3: assert_ok(shoal_world_trim(world)); break;
        case 4: assert_ok(shoal_remove(world, entity, PATH)); break;
        case 5: assert_ok(shoal_bulk_remove(world, all, PATH)); break;
        case 6: assert_ok(shoal_destroy(world, entity)); break;
        case 7: assert_ok(shoal_bulk_destroy(world, all)); break;
        default: assert_ok(shoal_world_clear(world));
        }
        if (fixture->allocator.bytes > VAST) fail_msg("Route %u keeps the memory", route);
        assert_int_equal(world_info(world).bytes, fixture->allocator.bytes);
    }
}

TEST(the_hash_sees_items_but_not_where_they_lie) {
    register_path(world);
    const shoal_entity entity = CREATE(world, STEPS(0, 2));
    const uint64_t small = shoal_world_hash(world);
    shoal_buffer buffer = open_path(world, entity);
    assert_ok(shoal_buffer_resize(&buffer, LONG));
    const uint64_t large = shoal_world_hash(world);
    ((Number *)buffer.items)[LONG - 1]++;
    assert_true(large != small && shoal_world_hash(world) != large);
    assert_ok(shoal_buffer_resize(&buffer, 2));
    assert_int_equal(shoal_world_hash(world), small);
}

TEST(items_have_their_alignment_inline_and_spilled) {
    const shoal_component wide = shoal_component_create(
        world, &(shoal_component_desc){"Wide", .size = 256, .alignment = 256, .kind = SHOAL_BUFFER,
                                       .inline_count = 1});
    SPAWN(world, 3, entities, PLAIN(wide));
    for (uint32_t i = 0; i < 3; i++) {
        shoal_buffer buffer = shoal_modify_buffer(world, entities[i], wide, 256);
        assert_ok(shoal_buffer_resize(&buffer, i + 1));
        assert_int_equal((uintptr_t)buffer.items % 256, 0);
    }
}

static void extend(const shoal_batch *batch, void *context) {
    (void)context;
    const Number *score = SHOAL_READ(batch, Number, 1);
    for (uint32_t i = 0; i < batch->count; i++) {
        shoal_buffer path = SHOAL_WRITE_BUFFER(batch, Number, 0, i);
        SHOAL_BUFFER_APPEND(&path, steps + score[i] + path.count, (uint32_t)score[i] % 4);
    }
}

static void measure(const shoal_batch *batch, void *context) {
    (void)context;
    Number *health = SHOAL_WRITE(batch, Number, 1);
    for (uint32_t i = 0; i < batch->count; i++) {
        uint32_t own, looked_up;
        const Number *items = SHOAL_READ_BUFFER(batch, Number, 0, i, &own);
        if (items == SHOAL_LOOKUP_READ_BUFFER(batch, Number, 2, batch->entities[i], &looked_up))
            health[i] = (Number)(own + looked_up);
    }
}

TEST(parallel_systems_grow_and_read_buffers) {
    world =
        fixture_reopen(fixture, (FixtureOptions){.world = {.workers = 4, .inline_nanoseconds = 1}});
    register_path(world);
    SPAWN(world, ROWS, entities, PLAIN(PATH), PLAIN(HEALTH));
    /* So that batches start in the middle of chunks. */
    for (uint32_t i = 0; i < ROWS; i += 7) assert_ok(shoal_enable(world, entities[i], PATH, false));
    shoal_system_create(
        world, &(shoal_system_desc){"extend", extend, .parallel = true,
                                    .query.terms = {shoal_writes(PATH), shoal_reads(SCORE)}});
    shoal_system_create(
        world, &(shoal_system_desc){"measure", measure, .parallel = true,
                                    .query.terms = {shoal_reads(PATH), shoal_writes(HEALTH),
                                                    shoal_lookup(shoal_reads(PATH))}});
    for (int frame = 0; frame < 10; frame++) assert_ok(shoal_world_update(world, 1));
    for (uint32_t i = 0; i < ROWS; i++) {
        assert_steps(world, entities[i], i, i % 7 ? i % 4 * 10 : 0);
        assert_number(world, entities[i], HEALTH, i % 7 ? i % 4 * 20 : HEALTH_DEFAULT);
    }
}

TEST(opening_for_writing_is_a_change_and_reading_is_not) {
    register_path(world);
    const shoal_entity entity = CREATE(world, STEPS(0, 2));
    const shoal_query changed = QUERY(world, shoal_changed(shoal_reads(PATH)));
    const shoal_query writer = QUERY(world, shoal_writes(PATH), shoal_lookup(shoal_writes(PATH)));
    assert_int_equal(walk(world, changed, NULL), 1);
    for (uint32_t route = 0; route < 4; route++) {
        shoal_batch *batch = shoal_query_begin(world, writer);
        assert_true(shoal_batch_next(batch));
        uint32_t count;
        assert_ptr_equal(SHOAL_READ_BUFFER(batch, Number, 0, 0, &count),
                         items_of(world, entity, 2));
        if (route == 1) assert_int_equal(SHOAL_WRITE_BUFFER(batch, Number, 0, 0).count, 2);
        if (route == 2)
            assert_int_equal(SHOAL_LOOKUP_WRITE_BUFFER(batch, Number, 1, entity).count, 2);
        assert_false(shoal_batch_next(batch));
        if (route == 3) open_path(world, entity);
        assert_int_equal(walk(world, changed, NULL), route > 0);
    }
}

TEST(misuse_on_the_world_is_named_and_changes_nothing) {
    register_path(world);
    const shoal_entity entity = CREATE(world, STEPS(0, 6), PLAIN(SCORE));
    uint32_t count;
    assert_refused(SHOAL_GET(world, Number, entity, PATH), SHOAL_ERROR_WRONG_KIND);
    assert_mentions("Path");
    assert_refused(SHOAL_GET_BUFFER(world, Number, entity, SCORE, &count), SHOAL_ERROR_WRONG_KIND);
    assert_refused(SHOAL_MODIFY_BUFFER(world, double, entity, PATH).items, SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_set(world, entity, (shoal_value){PATH, 6, steps}), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_spawn(world, &(shoal_spawn_desc){2, .arrays = {SHOAL_ARRAY(PATH, steps)}}),
                 SHOAL_ERROR_WRONG_KIND);
    assert_refused(SHOAL_COMPONENT(world, Number, .name = "Odd", .inline_count = 2).id,
                   SHOAL_ERROR_WRONG_KIND);
    shoal_buffer buffer = open_path(world, entity);
    assert_fails(SHOAL_BUFFER_APPEND(&buffer, &(double){1}, 1), SHOAL_ERROR_WRONG_TYPE);
    assert_fails(shoal_buffer_append(&buffer, NULL, 1, sizeof(Number)),
                 SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_buffer_remove(&buffer, 5, 2), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_buffer_remove(&buffer, 2, UINT32_MAX), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_buffer_resize(&buffer, (1 << 28) + 1), SHOAL_ERROR_LIMIT);
    assert_fails(SHOAL_BUFFER_APPEND(&buffer, steps, UINT32_MAX), SHOAL_ERROR_LIMIT);
    assert_steps(world, entity, 0, 6);
    shoal_buffer absent = open_path(world, (shoal_entity){0});
    assert_int_not_equal(shoal_buffer_resize(&absent, 1), SHOAL_OK);
    assert_int_not_equal(shoal_buffer_resize(NULL, 1), SHOAL_OK);
    error_log_take(&fixture->errors);
}

TEST(access_through_a_batch_is_verified) {
    register_path(world);
    const shoal_entity entity = CREATE(world, STEPS(0, 6), PLAIN(SCORE));
    shoal_batch *batch =
        shoal_query_begin(world, QUERY(world, shoal_reads(PATH), shoal_reads(SCORE),
                                       shoal_lookup(shoal_reads(PATH))));
    assert_true(shoal_batch_next(batch));
    uint32_t count;
    assert_refused(SHOAL_READ(batch, Number, 0), SHOAL_ERROR_WRONG_KIND);
    assert_refused(SHOAL_LOOKUP_READ(batch, Number, 2, entity), SHOAL_ERROR_WRONG_KIND);
    assert_refused(SHOAL_READ_BUFFER(batch, Number, 1, 0, &count), SHOAL_ERROR_WRONG_KIND);
    assert_refused(SHOAL_READ_BUFFER(batch, float, 0, 0, &count), SHOAL_ERROR_WRONG_TYPE);
    assert_refused(SHOAL_READ_BUFFER(batch, Number, 0, 1, &count), SHOAL_ERROR_INVALID_ARGUMENT);
    assert_refused(SHOAL_READ_BUFFER(batch, Number, 3, 0, &count), SHOAL_ERROR_UNDECLARED);
    assert_refused(SHOAL_WRITE_BUFFER(batch, Number, 0, 0).items, SHOAL_ERROR_READ_ONLY);
    assert_refused(SHOAL_LOOKUP_WRITE_BUFFER(batch, Number, 2, entity).items,
                   SHOAL_ERROR_READ_ONLY);
    assert_null(SHOAL_LOOKUP_READ_BUFFER(batch, Number, 2, (shoal_entity){0}, &count));
    shoal_batch_end(batch);
}

static void scribble(const shoal_batch *batch, void *context) {
    (void)context;
    uint32_t count;
    const uintptr_t items = (uintptr_t)SHOAL_READ_BUFFER(batch, Number, 0, 0, &count);
    ((Number *)items)[count - 1]++;
}

TEST(checks_catch_a_write_to_spilled_items_that_were_only_read) {
    world = fixture_reopen(fixture, (FixtureOptions){.world.checks = true});
    register_path(world);
    CREATE(world, STEPS(0, LONG));
    shoal_system_create(
        world, &(shoal_system_desc){"scribble", scribble, .query.terms = {shoal_reads(PATH)}});
    assert_fails(shoal_world_update(world, 1), SHOAL_ERROR_READ_ONLY);
    assert_mentions("Path");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_buffer_starts_empty_and_an_absent_one_is_quietly_null),
        CASE(items_stay_in_the_chunk_while_they_fit),
        CASE(resizing_fills_with_the_default_and_removal_keeps_the_order),
        CASE(items_passed_in_may_lie_in_the_buffer_or_in_a_row_that_moves),
        CASE(every_call_and_command_that_takes_a_value_fills_a_buffer),
        CASE(a_run_of_commands_keeps_each_length),
        CASE(placeholders_in_items_are_replaced),
        CASE(without_data_add_keeps_the_items_and_set_empties_them),
        CASE(items_and_bits_survive_moves_hole_filling_compaction_and_trims),
        CASE(memory_is_given_back_by_every_route),
        CASE(the_hash_sees_items_but_not_where_they_lie),
        CASE(items_have_their_alignment_inline_and_spilled),
        CASE(parallel_systems_grow_and_read_buffers),
        CASE(opening_for_writing_is_a_change_and_reading_is_not),
        CASE(misuse_on_the_world_is_named_and_changes_nothing),
        CASE(access_through_a_batch_is_verified),
        CASE(checks_catch_a_write_to_spilled_items_that_were_only_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
