/* Added and removed messages, by every route. */
#include "post.h"

enum { COUNT = 3000, STRIDE = 7 };

typedef struct Departed {
    shoal_entity entity;
    Number value;
} Departed;

typedef struct Log {
    uint32_t count;
    Departed entries[COUNT];
} Log;

static Log added, removed;
static shoal_entity entities[COUNT];

static void append(Log *log, Departed entry) {
    assert_true(log->count < COUNT);
    log->entries[log->count++] = entry;
}

static void log_entities(const shoal_batch *batch, void *log) {
    const shoal_entity *messages = SHOAL_MESSAGES(batch, shoal_entity);
    for (uint32_t i = 0; i < batch->count; i++) append(log, (Departed){messages[i]});
}

static void log_departures(const shoal_batch *batch, void *log) {
    const Departed *messages = SHOAL_MESSAGES(batch, Departed);
    for (uint32_t i = 0; i < batch->count; i++) append(log, messages[i]);
}

static void observe(shoal_world *world, shoal_component type, bool valued) {
    added.count = removed.count = 0;
    SYSTEM(world, "added", log_entities, &added, .handles = shoal_added_message(world, type));
    SYSTEM(world, "removed", valued ? log_departures : log_entities, &removed,
           .handles = valued ? SHOAL_REMOVED_MESSAGE(world, Departed, type)
                             : SHOAL_REMOVED_MESSAGE(world, shoal_entity, type));
}

/* Delivers, and checks that the log tells of exactly these entities and the other of none. */
static void assert_told(shoal_world *world, Log *log, const shoal_entity *expected,
                        uint32_t count) {
    run_frame(world);
    assert_int_equal(log->count, count);
    assert_int_equal(added.count + removed.count, count);
    for (uint32_t i = 0; i < count; i++)
        assert_true(shoal_same(log->entries[i].entity, expected[i]));
    log->count = 0;
}

typedef enum Form { DIRECT, BULK, DEFERRED, DEFERRED_BULK, FORM_COUNT } Form;
typedef enum Change { ADD, REMOVE, DESTROY } Change;

static shoal_status change_one(shoal_world *world, shoal_commands *commands, Change change,
                               shoal_entity entity, shoal_value value) {
    if (change == ADD)
        return commands ? shoal_defer_add(commands, entity, value)
                        : shoal_add(world, entity, value);
    if (change == REMOVE)
        return commands ? shoal_defer_remove(commands, entity, value.component)
                        : shoal_remove(world, entity, value.component);
    return commands ? shoal_defer_destroy(commands, entity) : shoal_destroy(world, entity);
}

static shoal_status change_all(shoal_world *world, shoal_commands *commands, Change change,
                               shoal_targets targets, shoal_value value) {
    if (change == ADD)
        return commands ? shoal_defer_bulk_add(commands, targets, value)
                        : shoal_bulk_add(world, targets, value);
    if (change == REMOVE)
        return commands ? shoal_defer_bulk_remove(commands, targets, value.component)
                        : shoal_bulk_remove(world, targets, value.component);
    return commands ? shoal_defer_bulk_destroy(commands, targets)
                    : shoal_bulk_destroy(world, targets);
}

/* `targets` are the first COUNT of `entities`. */
static void apply(shoal_world *world, Form form, Change change, shoal_targets targets,
                  shoal_value value) {
    shoal_commands *commands = form >= DEFERRED ? shoal_commands_create(world) : NULL;
    if (form == BULK || form == DEFERRED_BULK)
        assert_ok(change_all(world, commands, change, targets, value));
    else
        for (uint32_t i = 0; i < COUNT; i++)
            assert_ok(change_one(world, commands, change, entities[i], value));
    if (commands) assert_ok(shoal_commands_play(world, commands));
}

/* All entities: by query, or as a list that hops between chunks. */
static shoal_targets pick(shoal_world *world, bool by_query) {
    static shoal_entity walked[COUNT];
    const shoal_query all = EVERYTHING(world);
    assert_int_equal(walk(world, all, walked), COUNT);
    for (uint32_t i = 0; i < COUNT; i++) entities[i] = walked[by_query ? i : i * STRIDE % COUNT];
    return by_query ? shoal_matching(all) : shoal_listed(entities, COUNT);
}

static void check_form(shoal_world *world, shoal_component type, Form form, bool by_query) {
    const bool valued = type.id != RED.id;
    const shoal_value value = valued ? NUMBER(type, 5) : PLAIN(type);
    SPAWN(world, COUNT / 2, NULL, NOTHING);
    SPAWN(world, COUNT / 2, NULL, PLAIN(BLUE));
    observe(world, type, valued);
    for (Change loss = REMOVE; loss <= DESTROY; loss++) {
        apply(world, form, REMOVE, pick(world, by_query), value);
        apply(world, form, ADD, pick(world, by_query), value);
        assert_told(world, &added, entities, COUNT);
        apply(world, form, ADD, pick(world, by_query), value);
        const bool per_row = valued && type.id != TILE.id;
        for (uint32_t i = 0; per_row && i < COUNT; i++)
            assert_ok(shoal_set(world, entities[i], NUMBER(type, entities[i].index % 11)));
        apply(world, form, loss, pick(world, by_query), value);
        assert_told(world, &removed, entities, COUNT);
        for (uint32_t i = 0; valued && i < COUNT; i++)
            assert_int_equal(removed.entries[i].value, per_row ? entities[i].index % 11 : 5);
    }
}

TEST(direct_bulk_and_deferred_changes_send_the_same_messages) {
    const shoal_component types[] = {HEALTH, SHIELD, TEAM, TILE, RED};
    for (uint32_t type = 0; type < LENGTH(types); type++)
        for (Form form = DIRECT; form < FORM_COUNT; form++)
            for (int by_query = 0; by_query < 2; by_query++)
                check_form(fixture_reopen(fixture, (FixtureOptions){0}), types[type], form,
                           by_query);
}

TEST(creating_and_clearing_tell_from_the_opting_in_onwards) {
    entities[0] = CREATE(world, NUMBER(SCORE, 9));
    observe(world, SCORE, true);
    entities[1] = CREATE(world, PLAIN(SCORE));
    SPAWN(world, COUNT - 4, entities + 2, NOTHING);
    CREATE(world, PLAIN(RED));
    shoal_commands *commands = shoal_commands_create(world);
    shoal_entity *last = entities + COUNT - 2;
    last[0] = shoal_defer_create(commands, &NUMBER(SCORE, 1), 1);
    shoal_defer_spawn(commands, &(shoal_spawn_desc){1, {PLAIN(SCORE)}, .entities = last + 1});
    assert_ok(shoal_commands_play(world, commands));
    for (int i = 0; i < 2; i++) last[i] = shoal_commands_resolve(commands, last[i]);
    assert_told(world, &added, entities + 1, COUNT - 1);
    assert_ok(shoal_world_clear(world));
    assert_told(world, &removed, entities, COUNT);
    assert_int_equal(removed.entries[0].value, 9);
}

TEST(instantiating_and_destroying_tell_of_descendants) {
    const shoal_entity prefab = CREATE(world, NUMBER(SCORE, 1), PLAIN(shoal_prefab_tag()));
    assert_ok(shoal_set_parent(world, CREATE(world, PLAIN(RED)), prefab));
    assert_ok(shoal_set_parent(world, CREATE(world, NUMBER(SCORE, 2), PLAIN(BLUE)), prefab));
    observe(world, SCORE, true);
    for (Form form = DIRECT; form < FORM_COUNT; form++) {
        shoal_entity roots[2], children[2];
        shoal_commands *commands = form >= DEFERRED ? shoal_commands_create(world) : NULL;
        assert_ok(commands
                      ? shoal_defer_instantiate(commands, prefab,
                                                &(shoal_spawn_desc){.count = 2, .entities = roots})
                      : shoal_instantiate(world, prefab,
                                          &(shoal_spawn_desc){.count = 2, .entities = roots}));
        if (commands) assert_ok(shoal_commands_play(world, commands));
        for (size_t i = 0; i < 2; i++) {
            entities[2 * i] = commands ? shoal_commands_resolve(commands, roots[i]) : roots[i];
            assert_int_equal(shoal_children(world, entities[2 * i], children, 2), 2);
            entities[2 * i + 1] = children[1];
        }
        assert_told(world, &added, entities, 4);
        for (uint32_t i = 0; i < COUNT; i++) entities[i] = entities[i < 4 ? i : 0];
        const shoal_entity expected[] = {entities[0], entities[1], entities[2], entities[3]};
        apply(world, form, DESTROY, shoal_listed(entities, COUNT), NOTHING);
        assert_told(world, &removed, expected, 4);
        for (uint32_t i = 0; i < 4; i++) assert_int_equal(removed.entries[i].value, 1 + i % 2);
    }
}

TEST(only_gaining_and_losing_tell) {
    const shoal_entity entity = CREATE(world, PLAIN(SHIELD));
    observe(world, SHIELD, true);
    assert_int_equal(shoal_added_message(world, SHIELD).id, shoal_added_message(world, SHIELD).id);
    assert_ok(shoal_enable(world, entity, SHIELD, false));
    assert_ok(shoal_add(world, entity, NUMBER(SHIELD, 3)));
    assert_ok(shoal_add(world, entity, PLAIN(TEAM)));
    assert_ok(shoal_world_compact(world));
    assert_told(world, &added, NULL, 0);
    const shoal_entity list[] = {entity, {0}, CREATE(world, PLAIN(RED)), entity};
    assert_ok(shoal_bulk_remove(world, shoal_listed(list, LENGTH(list)), SHIELD));
    assert_told(world, &removed, &entity, 1);
    assert_int_equal(removed.entries[0].value, 3);
}

TEST(a_buffers_message_is_the_entity_alone) {
    const shoal_component path =
        SHOAL_COMPONENT(world, Number, .name = "Path", .kind = SHOAL_BUFFER);
    static const Number items[100];
    observe(world, path, false);
    const shoal_entity entity = CREATE(world, SHOAL_ITEMS(path, items, LENGTH(items)));
    assert_told(world, &added, &entity, 1);
    assert_ok(shoal_destroy(world, entity));
    assert_told(world, &removed, &entity, 1);
}

typedef struct Aligned {
    _Alignas(16) Number value;
} Aligned;

typedef struct AlignedDeparted {
    shoal_entity entity;
    Aligned aligned;
} AlignedDeparted;

static void collect_aligned(const shoal_batch *batch, void *box) {
    for (uint32_t i = 0; i < batch->count; i++)
        receive(&SHOAL_MESSAGES(batch, AlignedDeparted)[i].aligned.value, 1, box);
}

static void strip_added(const shoal_batch *batch, void *type) {
    shoal_defer_bulk_remove(shoal_batch_commands(batch),
                            shoal_listed(SHOAL_MESSAGES(batch, shoal_entity), batch->count),
                            *(shoal_component *)type);
}

TEST(a_handlers_commands_tell_in_the_same_delivery_and_in_the_structs_layout) {
    shoal_component type = SHOAL_COMPONENT(world, Aligned);
    SYSTEM(world, "gone", collect_aligned, &inbox,
           .handles = SHOAL_REMOVED_MESSAGE(world, AlignedDeparted, type));
    SYSTEM(world, "strip", strip_added, &type, .handles = shoal_added_message(world, type));
    for (Number i = 0; i < 3; i++) CREATE(world, SHOAL_VALUE(type, Aligned, i));
    run_frame(world);
    assert_counted_to(&inbox, 3);
}

TEST(a_change_that_finds_no_memory_neither_happens_nor_tells) {
    for (Change change = ADD; change <= DESTROY; change++) {
        shoal_status status = SHOAL_ERROR_OUT_OF_MEMORY;
        for (size_t granted = 0; status != SHOAL_OK; granted++) {
            world = fixture_reopen(fixture, (FixtureOptions){0});
            SPAWN(world, COUNT, entities, change == ADD ? NOTHING : PLAIN(HEALTH));
            observe(world, HEALTH, true);
            test_allocator_fail_after(&fixture->allocator, granted);
            status = change_all(world, NULL, change, shoal_listed(entities, COUNT), PLAIN(HEALTH));
            test_allocator_recover(&fixture->allocator);
            assert_reported(status ? SHOAL_ERROR_OUT_OF_MEMORY : SHOAL_OK);
            assert_true(granted || status);
            assert_told(world, change == ADD ? &added : &removed, entities, status ? 0 : COUNT);
            assert_int_equal(walk(world, QUERY(world, shoal_reads(HEALTH)), NULL),
                             (change == ADD) == !status ? COUNT : 0);
        }
    }
}

TEST(single_changes_tell_of_exactly_those_that_found_memory) {
    for (Change change = ADD; change <= DESTROY; change++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        SPAWN(world, COUNT, entities, change == ADD ? NOTHING : PLAIN(HEALTH));
        observe(world, HEALTH, true);
        uint32_t refusals = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            test_allocator_fail_after(&fixture->allocator, 0);
            const shoal_status status = change_one(world, NULL, change, entities[i], PLAIN(HEALTH));
            test_allocator_recover(&fixture->allocator);
            if (status == SHOAL_OK) continue;
            refusals++;
            assert_reported(SHOAL_ERROR_OUT_OF_MEMORY);
            assert_int_equal(shoal_has(world, entities[i], HEALTH), change != ADD);
            assert_ok(change_one(world, NULL, change, entities[i], PLAIN(HEALTH)));
        }
        assert_true(refusals);
        assert_told(world, change == ADD ? &added : &removed, entities, COUNT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(direct_bulk_and_deferred_changes_send_the_same_messages),
        CASE(creating_and_clearing_tell_from_the_opting_in_onwards),
        CASE(instantiating_and_destroying_tell_of_descendants),
        CASE(only_gaining_and_losing_tell),
        CASE(a_buffers_message_is_the_entity_alone),
        CASE(a_handlers_commands_tell_in_the_same_delivery_and_in_the_structs_layout),
        CASE(a_change_that_finds_no_memory_neither_happens_nor_tells),
        CASE(single_changes_tell_of_exactly_those_that_found_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
