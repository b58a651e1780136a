/* Every value that is made is dropped once, by whatever ends it. */
#include "owners.h"

#include <string.h>

enum { COUNT = 1000 };
static shoal_entity entities[COUNT];

TEST(a_value_that_is_passed_in_is_copied) {
    char text[] = "first";
    const shoal_entity entity = CREATE(world, NOTE(MEMO, text));
    text[0] = 'w';
    assert_text(world, entity, MEMO, "first");
    assert_ok(shoal_set(world, entity, NOTE(MEMO, "second")));
    assert_ok(shoal_add(world, entity, NOTE(MEMO, "third")));
    assert_ok(shoal_add(world, entity, PLAIN(MEMO)));
    assert_ok(shoal_set(world, entity, SHOAL_VALUE_AT(MEMO, SHOAL_GET(world, Note, entity, MEMO))));
    assert_ok(shoal_add(world, entity, PLAIN(RED)));
    assert_text(world, entity, MEMO, "third");
    assert_int_equal(counts.made, 4);
    assert_alive(1);
    assert_ok(shoal_set(world, entity, PLAIN(MEMO)));
    assert_null(text_of(world, entity, MEMO));
    assert_ok(shoal_remove(world, entity, MEMO));
    assert_alive(0);
}

TEST(the_row_that_fills_a_hole_keeps_its_value) {
    const shoal_entity row[] = {CREATE(world, NOTE(MEMO, "a")), CREATE(world, NOTE(MEMO, "b")),
                                CREATE(world, NOTE(MEMO, "c"))};
    assert_ok(shoal_destroy(world, row[1]));
    assert_int_equal(counts.dropped, 1);
    assert_int_equal(row_of(world, row[2]), 1);
    assert_text(world, row[2], MEMO, "c");
}

TEST(bulk_calls_make_one_for_each_entity) {
    SPAWN(world, COUNT, entities, PLAIN(RED));
    assert_ok(shoal_bulk_add(world, shoal_listed(entities + 100, 300), NOTE(MEMO, "some")));
    assert_ok(shoal_bulk_add(world, shoal_listed(entities, 500), PLAIN(MEMO)));
    assert_alive(500);
    assert_text(world, entities[100], MEMO, "some");
    assert_ok(shoal_bulk_add(world, shoal_matching(EVERYTHING(world)), NOTE(MEMO, "all")));
    assert_alive(COUNT);
    assert_ok(shoal_bulk_set(world, shoal_listed(entities, 10), NOTE(MEMO, "ten")));
    assert_ok(shoal_bulk_remove(world, shoal_listed(entities + 5, 95), MEMO));
    assert_ok(shoal_bulk_destroy(world, shoal_listed(entities + 100, 100)));
    assert_ok(shoal_world_compact(world));
    assert_alive(COUNT - 195);
    assert_text(world, entities[4], MEMO, "ten");
    assert_text(world, entities[COUNT - 1], MEMO, "all");
    assert_ok(shoal_world_clear(world));
    assert_alive(0);
}

TEST(descendants_take_their_values_along) {
    shoal_entity parent = CREATE(world, PLAIN(RED));
    const shoal_entity root = parent;
    for (int i = 0; i < 5; i++) parent = shoal_create_child(world, parent, &NOTE(MEMO, "kin"), 1);
    assert_ok(shoal_destroy(world, root));
    assert_alive(0);
    assert_int_equal(counts.made, 5);
}

TEST(a_default_is_copied_like_any_value) {
    shoal_component_desc desc = note_desc("Greeting", &counts);
    desc.default_value = &(Note){.text = (char *)"hello"};
    const shoal_component greeting = shoal_component_create(world, &desc);
    SPAWN(world, 3, entities, PLAIN(greeting));
    assert_text(world, entities[2], greeting, "hello");
    assert_ptr_not_equal(text_of(world, entities[1], greeting),
                         text_of(world, entities[2], greeting));
}

TEST(each_copy_of_a_prefab_has_its_own_and_refers_to_itself) {
    const shoal_entity prefab = CREATE(world, NOTE(MEMO, "root"), PLAIN(shoal_prefab_tag()));
    shoal_create_child(world, prefab, &SHOAL_VALUE(MEMO, Note, (char *)"child", prefab), 1);
    const Note roots[] = {{(char *)"one"}, {(char *)"two", prefab}};
    assert_ok(shoal_instantiate(
        world, prefab, &(shoal_spawn_desc){2, .arrays = {SHOAL_ARRAY(MEMO, roots)}, entities}));
    assert_alive(6);
    shoal_entity child;
    assert_int_equal(shoal_children(world, entities[1], &child, 1), 1);
    assert_text(world, entities[1], MEMO, "two");
    assert_text(world, child, MEMO, "child");
    assert_true(shoal_same(SHOAL_GET(world, Note, child, MEMO)->about, entities[1]));
    assert_true(shoal_same(SHOAL_GET(world, Note, entities[1], MEMO)->about, entities[1]));
}

TEST(if_the_700th_copy_fails_nothing_is_made) {
    const shoal_entity prefab = CREATE(world, NOTE(MEMO, "original"), PLAIN(shoal_prefab_tag()));
    const uint64_t hash = shoal_world_hash(world);
    counts.fails_in = 700;
    assert_fails(shoal_instantiate(world, prefab, &(shoal_spawn_desc){COUNT}),
                 SHOAL_ERROR_HOOK_FAILED);
    assert_mentions("'Memo'");
    assert_int_equal(counts.made, 700);
    assert_alive(1);
    assert_int_equal(shoal_world_hash(world), hash);
    counts.fails_in = 1;
    assert_fails(shoal_set(world, prefab, NOTE(MEMO, "other")), SHOAL_ERROR_HOOK_FAILED);
    assert_text(world, prefab, MEMO, "original");
}

TEST(a_gift_is_moved_and_needs_no_copy_hook) {
    const shoal_entity entity = CREATE(world, GIFT(DEED, "house"));
    assert_ok(shoal_set(world, entity, GIFT(DEED, "field")));
    assert_ok(shoal_add(world, entity, GIFT(MEMO, "sold")));
    const Note deeds[] = {note_make(&counts, "mill"), note_make(&counts, "barn")};
    assert_ok(shoal_spawn(
        world,
        &(shoal_spawn_desc){2, .arrays = {shoal_give_array(SHOAL_ARRAY(DEED, deeds))}, entities}));
    assert_ptr_equal(text_of(world, entities[1], DEED), deeds[1].text);
    assert_int_equal(counts.made, 5);
    assert_alive(4);
}

TEST(a_call_that_fails_drops_its_gifts) {
    const shoal_entity entity = CREATE(world, PLAIN(RED));
    const shoal_entity dead = {entity.index + 1, 7};
    assert_fails(shoal_set(world, entity, GIFT(DEED, "a")), SHOAL_ERROR_MISSING_COMPONENT);
    assert_fails(shoal_add(world, dead, GIFT(DEED, "b")), SHOAL_ERROR_DEAD_ENTITY);
    assert_fails(shoal_bulk_add(world, shoal_listed(&entity, 1), GIFT(DEED, "c")),
                 SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_spawn(world, &(shoal_spawn_desc){2, {GIFT(DEED, "d")}}),
                 SHOAL_ERROR_INVALID_ARGUMENT);
    assert_fails(shoal_resource_set(world, GIFT(DEED, "e")), SHOAL_ERROR_WRONG_KIND);
    const shoal_value values[] = {GIFT(DEED, "f"), NOTE(MEMO, "g")};
    counts.fails_in = 1;
    assert_refused(shoal_create(world, values, 2).generation, SHOAL_ERROR_HOOK_FAILED);
    assert_int_equal(counts.made, 6);
    assert_alive(0);
}

TEST(what_needs_a_copy_is_refused_by_name_without_the_hook) {
    const shoal_entity entity = CREATE(world, GIFT(DEED, "house"));
    assert_fails(shoal_set(world, entity, NOTE(DEED, "borrowed")), SHOAL_ERROR_CANNOT_COPY);
    assert_fails(shoal_instantiate(world, entity, &(shoal_spawn_desc){1}), SHOAL_ERROR_CANNOT_COPY);
    assert_refused(shoal_checkpoint_create(world).index, SHOAL_ERROR_CANNOT_COPY);
    assert_mentions("'Deed'");
    assert_ok(shoal_instantiate(world, entity, &(shoal_spawn_desc){1, {GIFT(DEED, "own")}}));
    assert_alive(2);
}

static const Note *journal;
static bool journal_was_there;

static void drop_reading_the_journal(void *values, uint32_t count, void *context) {
    journal_was_there = strcmp(journal->text, "kept") == 0 && notes_alive(&counts) == 2;
    note_desc("", &counts).drop(values, count, context);
}

TEST(resources_outlive_entities) {
    shoal_component_desc desc = note_desc("Reader", &counts);
    desc.drop = drop_reading_the_journal;
    CREATE(world, NOTE(shoal_component_create(world, &desc), "last"));
    register_journal(world);
    assert_ok(shoal_resource_set(world, NOTE(JOURNAL, "draft")));
    assert_ok(shoal_resource_set(world, GIFT(JOURNAL, "kept")));
    journal = shoal_resource_get(world, JOURNAL, sizeof(Note));
    fixture_close(fixture);
    assert_true(journal_was_there);
}

TEST(a_removed_message_does_not_carry_what_is_dropped) {
    const shoal_component removed = SHOAL_REMOVED_MESSAGE(world, shoal_entity, MEMO);
    const shoal_entity entity = CREATE(world, NOTE(MEMO, "gone"));
    assert_ok(shoal_destroy(world, entity));
    uint32_t count;
    assert_memory_equal(waiting_messages(world, removed, &count), &entity, sizeof entity);
    assert_alive(0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OWNERS(a_value_that_is_passed_in_is_copied),
        OWNERS(the_row_that_fills_a_hole_keeps_its_value),
        OWNERS(bulk_calls_make_one_for_each_entity),
        OWNERS(descendants_take_their_values_along),
        OWNERS(a_default_is_copied_like_any_value),
        OWNERS(each_copy_of_a_prefab_has_its_own_and_refers_to_itself),
        OWNERS(if_the_700th_copy_fails_nothing_is_made),
        OWNERS(a_gift_is_moved_and_needs_no_copy_hook),
        OWNERS(a_call_that_fails_drops_its_gifts),
        OWNERS(what_needs_a_copy_is_refused_by_name_without_the_hook),
        OWNERS(resources_outlive_entities),
        OWNERS(a_removed_message_does_not_carry_what_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
