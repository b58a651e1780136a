/* Owning types and unreported changes, from the files of version 2. */
#include "letters.h"
#include "support/check.h"

#include <string.h>

static const shoal_load_desc snapshot = {.path = FIXTURES "/version-2-letters-snapshot.shoal"};
static const shoal_load_desc scene = {.path = FIXTURES "/version-2-letters-scene.shoal"};

/* `written` is the world as the files were made, and `loaded` has only its types. */
static Letters written, loaded;

static int open_worlds(void **unused) {
    (void)unused;
    letters_register(&written, shoal_world_create(NULL));
    letters_populate(&written);
    letters_register(&loaded, shoal_world_create(NULL));
    return 0;
}

static int close_worlds(void **unused) {
    (void)unused;
    assert_int_equal(shoal_world_validate(loaded.world), SHOAL_OK);
    assert_int_equal(shoal_world_last_error(loaded.world), SHOAL_OK);
    return shoal_world_destroy(written.world) || shoal_world_destroy(loaded.world);
}

static void expect_letter(const Letter *letter, const char *text, shoal_entity to, int32_t pages) {
    assert_non_null(letter);
    assert_string_equal(letter->ink.text, text);
    assert_true(shoal_same(letter->to, to));
    assert_int_equal(letter->pages, pages);
}

static void expect_pair(shoal_entity first, shoal_entity second) {
    shoal_world *world = loaded.world;
    expect_letter(SHOAL_GET(world, Letter, first, loaded.letter), "Dear", (shoal_entity){0}, 1);
    expect_letter(SHOAL_GET(world, Letter, second, loaded.letter), "Yours", first, 2);
    assert_string_equal(SHOAL_GET(world, Ink, first, loaded.scrawl)->text, "\xFF\x01");
    assert_null(SHOAL_GET(world, Ink, first, loaded.draft)->text);
}

static void snapshot_has_what_its_values_own(void **unused) {
    (void)unused;
    shoal_world *world = loaded.world;
    shoal_load_result result;
    assert_int_equal(shoal_snapshot_load(world, &snapshot, &result), SHOAL_OK);
    assert_true(result.exact);
    expect_pair(written.first, written.second);
    assert_null(SHOAL_GET(world, Letter, written.blank, loaded.letter)->ink.text);
    expect_letter(SHOAL_RESOURCE_GET(world, Letter, loaded.motto), "Onward", written.first, 3);
    assert_string_equal(SHOAL_RESOURCE_GET(world, Ink, loaded.banner)->text, "Post");
    assert_int_equal(shoal_world_hash(world), shoal_world_hash(written.world));
}

typedef struct Heard {
    PostageChange postage[3];
    LetterChange letters[2];
} Heard;

static void hear_postage(const shoal_batch *batch, void *heard) {
    assert_int_equal(batch->count, 3);
    memcpy(((Heard *)heard)->postage, SHOAL_MESSAGES(batch, PostageChange),
           3 * sizeof(PostageChange));
}

static void hear_letters(const shoal_batch *batch, void *heard) {
    assert_int_equal(batch->count, 2);
    memcpy(((Heard *)heard)->letters, SHOAL_MESSAGES(batch, LetterChange),
           2 * sizeof(LetterChange));
}

static void expect_postage(PostageChange change, shoal_entity entity, shoal_change_kind kind,
                           int32_t before, int32_t after) {
    assert_true(shoal_same(change.entity, entity));
    assert_int_equal(change.kind, kind);
    assert_int_equal(change.before.cents, before);
    assert_int_equal(change.after.cents, after);
}

static void snapshot_has_its_unreported_changes(void **unused) {
    (void)unused;
    Heard heard = {0};
    shoal_system_create(loaded.world, &(shoal_system_desc){.name = "postage",
                                                           .handles = loaded.postage_changed,
                                                           .run = hear_postage,
                                                           .context = &heard});
    shoal_system_create(loaded.world, &(shoal_system_desc){.name = "letters",
                                                           .handles = loaded.letter_changed,
                                                           .run = hear_letters,
                                                           .context = &heard});
    assert_int_equal(shoal_snapshot_load(loaded.world, &snapshot, NULL), SHOAL_OK);
    assert_int_equal(shoal_world_update(loaded.world, 0.125f), SHOAL_OK);
    expect_postage(heard.postage[0], written.lost, SHOAL_REMOVED, 30, 0);
    expect_postage(heard.postage[1], written.first, SHOAL_CHANGED, 10, 11);
    expect_postage(heard.postage[2], written.blank, SHOAL_ADDED, 0, 40);
    assert_true(shoal_same(heard.letters[0].entity, written.first));
    assert_int_equal(heard.letters[0].kind, SHOAL_CHANGED);
    assert_int_not_equal(heard.letters[0].before, heard.letters[0].after);
    assert_true(shoal_same(heard.letters[1].entity, written.blank));
    assert_int_equal(heard.letters[1].kind, SHOAL_ADDED);
}

static void scene_has_what_its_values_own_and_is_remapped(void **unused) {
    (void)unused;
    shoal_create(loaded.world, NULL, 0);
    shoal_load_result result;
    assert_int_equal(shoal_scene_load(loaded.world, &scene, &result), SHOAL_OK);
    assert_true(result.exact);
    shoal_entity both[2];
    assert_int_equal(shoal_instance_entities(loaded.world, result.instance, both, 2), 2);
    const bool is_swapped = shoal_has(loaded.world, both[1], loaded.scrawl);
    expect_pair(both[is_swapped], both[!is_swapped]);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, open_worlds, close_worlds)

int main(void) {
    const struct CMUnitTest tests[] = {CASE(snapshot_has_what_its_values_own),
                                       CASE(snapshot_has_its_unreported_changes),
                                       CASE(scene_has_what_its_values_own_and_is_remapped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
