/* Mistakes with owning types get a named error, and lose nothing. */
#include "owners.h"

static shoal_world *meddled;
static shoal_commands *meddled_commands;
static shoal_entity victim;
static shoal_status destroying, deferring;

static void drop_and_meddle(void *values, uint32_t count, void *context) {
    if (meddled) destroying = shoal_destroy(meddled, victim);
    if (meddled_commands) deferring = shoal_defer_destroy(meddled_commands, victim);
    note_desc("", &counts).drop(values, count, context);
}

TEST(a_hook_may_not_call_the_world_or_record) {
    shoal_component_desc desc = note_desc("Meddler", &counts);
    desc.drop = drop_and_meddle;
    const shoal_component meddler = shoal_component_create(world, &desc);
    victim = CREATE(world, NOTE(meddler, "victim"));
    meddled = world;
    assert_ok(shoal_destroy(world, CREATE(world, NOTE(meddler, "first"))));
    assert_fails(destroying, SHOAL_ERROR_BUSY);
    assert_mentions("a hook of 'Meddler'");
    meddled = NULL;
    meddled_commands = shoal_commands_create(world);
    assert_ok(shoal_set(world, victim, NOTE(meddler, "second")));
    assert_fails(deferring, SHOAL_ERROR_BUSY);
    meddled_commands = NULL;
    assert_text(world, victim, meddler, "second");
}

TEST(only_data_and_resources_can_own) {
    const shoal_kind others[] = {SHOAL_SHARED, SHOAL_CHUNK, SHOAL_BUFFER, SHOAL_MESSAGE};
    shoal_component_desc desc = note_desc("Other", &counts);
    for (uint32_t i = 0; i < LENGTH(others); i++) {
        desc.kind = others[i];
        assert_refused(shoal_component_create(world, &desc).id, SHOAL_ERROR_WRONG_KIND);
        assert_mentions("'Other'");
    }
}

TEST(a_set_of_hooks_must_make_sense) {
    const shoal_component_desc whole = note_desc("Odd", &counts);
    shoal_component_desc odd[] = {whole, whole, whole, whole};
    odd[0].drop = NULL;
    odd[1].decode = NULL;
    odd[2].encode = NULL, odd[2].decode = NULL;
    odd[3].fields = NULL, odd[3].size = 2 * SHOAL_MAX_OWNING_SIZE;
    for (uint32_t i = 0; i < LENGTH(odd); i++)
        assert_refused(shoal_component_create(world, &odd[i]).id,
                       i < 3 ? SHOAL_ERROR_INVALID_ARGUMENT : SHOAL_ERROR_LIMIT);
}

TEST(registering_again_keeps_or_replaces_the_hooks_but_never_adds_one) {
    shoal_component_desc desc = note_desc("Deed", &counts);
    assert_refused(shoal_component_create(world, &desc).id, SHOAL_ERROR_LAYOUT_CHANGED);
    assert_int_equal(SHOAL_COMPONENT(world, Note, .name = "Memo", .fields = desc.fields).id,
                     MEMO.id);
    const shoal_entity entity = CREATE(world, NOTE(MEMO, "a"));
    NoteCounts reloaded = {0};
    desc = note_desc("Memo", &reloaded);
    assert_int_equal(shoal_component_create(world, &desc).id, MEMO.id);
    assert_ok(shoal_destroy(world, entity));
    assert_int_equal(counts.made, 1);
    assert_int_equal(reloaded.dropped, 1);
    counts.dropped = 1;
}

TEST(a_plain_value_cannot_be_given) {
    const shoal_entity entity = CREATE(world, NUMBER(SCORE, 1));
    assert_fails(shoal_set(world, entity, shoal_give(NUMBER(SCORE, 2))), SHOAL_ERROR_WRONG_KIND);
    assert_number(world, entity, SCORE, 1);
}

static void encode_backwards(const void *values, uint32_t count, shoal_encoder *encoder,
                             void *context) {
    (void)values, (void)context;
    while (count--) shoal_encode(encoder, count, "x", 1);
}

TEST(encoding_out_of_order_fails_the_save) {
    shoal_component_desc desc = note_desc("Backwards", &counts);
    desc.encode = encode_backwards;
    SPAWN(world, 2, NULL, PLAIN(shoal_component_create(world, &desc)));
    shoal_bytes bytes = {0};
    assert_fails(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &bytes}),
                 SHOAL_ERROR_HOOK_FAILED);
    assert_mentions("'Backwards'");
    shoal_bytes_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OWNERS(a_hook_may_not_call_the_world_or_record),
        OWNERS(only_data_and_resources_can_own),
        OWNERS(a_set_of_hooks_must_make_sense),
        OWNERS(registering_again_keeps_or_replaces_the_hooks_but_never_adds_one),
        OWNERS(a_plain_value_cannot_be_given),
        OWNERS(encoding_out_of_order_fails_the_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
