/* What is left out of a save or a load, and migration's effect on the rest of a world. */
#include "saves.h"

#include <string.h>

typedef struct Body {
    uint8_t layer;
    int32_t cache;
    void *native;
} Body;

static shoal_component body_type(shoal_world *world, shoal_kind kind, bool transient) {
    const shoal_field fields[] = {SHOAL_FIELD(Body, layer, SHOAL_U8),
                                  SHOAL_FIELD(Body, cache, SHOAL_I32, .transient = true),
                                  SHOAL_FIELD(Body, native, SHOAL_POINTER, .transient = transient),
                                  {0}};
    return SHOAL_COMPONENT(world, Body, .kind = kind, .fields = fields);
}

static shoal_entity place(shoal_world *world, shoal_kind kind, shoal_value value) {
    if (kind == SHOAL_RESOURCE) assert_ok(shoal_resource_set(world, value));
    if (kind == SHOAL_MESSAGE) assert_ok(shoal_send(world, value));
    return kind == SHOAL_RESOURCE || kind == SHOAL_MESSAGE ? NOBODY : CREATE(world, value);
}

static const shoal_kind kinds[] = {SHOAL_DATA,   SHOAL_SHARED,   SHOAL_CHUNK,
                                   SHOAL_BUFFER, SHOAL_RESOURCE, SHOAL_MESSAGE};

TEST(padding_and_transient_fields_do_not_reach_the_bytes) {
    for (uint32_t k = 0; k < LENGTH(kinds); k++) {
        const shoal_load_desc *saves[2][2];
        for (int junk = 0; junk < 2; junk++) {
            world = fixture_reopen(fixture, (FixtureOptions){0});
            Body body;
            memset(&body, junk + 1, sizeof body);
            body.layer = 3;
            const shoal_entity entity =
                place(world, kinds[k], SHOAL_VALUE_AT(body_type(world, kinds[k], true), &body));
            saves[junk][0] = snapshot_of(world);
            saves[junk][1] = scene_of(world, shoal_listed(&entity, 1));
        }
        assert_same_bytes(saves[0][0], saves[1][0]);
        assert_same_bytes(saves[0][1], saves[1][1]);
    }
}

TEST(any_other_pointer_is_refused_by_name) {
    for (uint32_t k = 0; k < LENGTH(kinds); k++) {
        world = fixture_reopen(fixture, (FixtureOptions){0});
        shoal_bytes bytes = {0};
        const shoal_save_desc desc = {.bytes = &bytes};
        assert_ok(shoal_snapshot_save(world, &desc));
        const shoal_entity entity = place(
            world, kinds[k], SHOAL_VALUE(body_type(world, kinds[k], false), Body, .native = world));
        assert_fails(shoal_snapshot_save(world, &desc), SHOAL_ERROR_WRONG_TYPE);
        assert_mentions("Body");
        assert_mentions("native");
        assert_int_equal(bytes.size, 0);
        const shoal_status expected = entity.generation ? SHOAL_ERROR_WRONG_TYPE : SHOAL_OK;
        assert_fails(shoal_scene_save(world, shoal_listed(&entity, 1), &desc), expected);
        shoal_bytes_free(&bytes);
    }
}

TEST(a_type_that_nothing_uses_stops_neither_saving_nor_loading) {
    body_type(world, SHOAL_DATA, false);
    const shoal_entity entity = CREATE(world, NUMBER(SCORE, 2));
    shoal_world *other = open_second();
    load_snapshot(other, snapshot_of(world));
    assert_number(other, entity, SCORE, 2);
}

TEST(an_unknown_type_is_named_or_skipped) {
    for (uint32_t k = 0; k < LENGTH(kinds); k++) {
        shoal_world *old = open_second();
        fill_sample(old, 9);
        const shoal_value relic =
            NUMBER(SHOAL_COMPONENT(old, Number, .name = "Relic", .kind = kinds[k]), 1);
        if (kinds[k] == SHOAL_RESOURCE || kinds[k] == SHOAL_MESSAGE) {
            place(old, kinds[k], relic);
        } else {
            assert_ok(shoal_bulk_add(old, shoal_listed(sample + ROWS, 5), relic));
        }
        shoal_load_desc *save = snapshot_of(old);
        assert_fails(shoal_snapshot_load(world, save, NULL), SHOAL_ERROR_MIGRATION);
        assert_mentions("Relic");
        save->skip_unknown = k % 2;
        save->converters = &(shoal_converter){"Relic", .skip = true};
        save->converter_count = !save->skip_unknown;
        const shoal_load_result result = load_snapshot(world, save);
        assert_true(!result.exact && result.skipped_types == 1 && !result.migrated_types);
        assert_whole_sample(world, 9);
        assert_int_equal(shoal_component_find(world, "Relic").id, 0);
    }
}

TEST(a_known_type_can_be_skipped_and_then_all_counts_as_changed) {
    const shoal_query changed = QUERY(world, shoal_changed(shoal_reads(SCORE)));
    shoal_entity entities[4];
    SPAWN(world, 4, entities, PLAIN(HEALTH));
    assert_ok(shoal_remove(world, entities[0], HEALTH));
    assert_int_equal(walk(world, changed, NULL), 4);
    shoal_load_desc *saves[] = {snapshot_of(world), scene_of(world, shoal_listed(entities, 4))};
    const shoal_converter skip = {"Health", .skip = true};
    for (uint32_t i = 0; i < 2; i++) {
        saves[i]->converters = &skip;
        saves[i]->converter_count = 1;
        const shoal_load_result result = (i ? load_scene : load_snapshot)(world, saves[i]);
        assert_true(!result.exact && result.skipped_types == 1);
        assert_int_equal(walk(world, changed, NULL), 4);
        assert_int_equal(walk(world, QUERY(world, shoal_reads(HEALTH)), NULL), 0);
    }
    assert_scores(world, entities, 4);
}

typedef struct Wide {
    char room[200];
    Link link;
} Wide;

static bool widen(void *to, const void *from, const shoal_component_desc *saved, void *context) {
    (void)context;
    memcpy(&((Wide *)to)->link, from, saved->size);
    return true;
}

TEST(a_converter_fills_another_type_whose_references_are_then_remapped) {
    const shoal_field fields[] = {SHOAL_FIELD(Wide, room, SHOAL_CHAR),
                                  {"to", offsetof(Wide, link.to), 8, .kind = SHOAL_ENTITY},
                                  {"art", offsetof(Wide, link.art), 8, .kind = SHOAL_BLOB},
                                  {0}};
    const shoal_component wide = SHOAL_COMPONENT(world, Wide, .fields = fields);
    shoal_world *old = open_second();
    fill_sample(old, 1000);
    shoal_load_desc *saves[] = {snapshot_of(old), scene_of(old, shoal_subtree(sample[ROOT]))};
    const shoal_converter converter = {"Target", .convert = widen, .into = wide};
    for (uint32_t i = 0; i < 2; i++) {
        saves[i]->converters = &converter;
        saves[i]->converter_count = 1;
        assert_int_equal((i ? load_scene : load_snapshot)(world, saves[i]).migrated_types, 1);
    }
    static shoal_entity found[2002];
    assert_int_equal(walk(world, QUERY(world, shoal_reads(wide), shoal_without(TARGET)), found),
                     2002);
    for (uint32_t i = 0; i < LENGTH(found); i++) {
        const Link link = SHOAL_GET(world, Wide, found[i], wide)->link;
        const Number score = number_of(world, found[i], SCORE);
        assert_number(world, link.to, SCORE, score ? score - 1 : LEAF);
        assert_int_equal(shoal_has(world, link.to, shoal_instance_component()),
                         shoal_has(world, found[i], shoal_instance_component()));
        if (score) assert_int_equal(shoal_enabled(world, found[i], SHIELD), score % 3 != 0);
        if (!score) assert_blob(world, link.art, "data");
    }
}

static shoal_component reopen_with(Fixture *fixture, shoal_component_desc desc) {
    desc.name = "Thing";
    return shoal_component_create(fixture_reopen(fixture, (FixtureOptions){0}), &desc);
}

TEST(buffers_survive_another_inline_count_and_item_size) {
    const shoal_field narrow[] = {{"n", 0, 2, .kind = SHOAL_I16}, {0}},
                      wide[] = {{"n", 0, 4, .kind = SHOAL_I32}, {0}};
    int16_t items[40];
    shoal_entity entities[LENGTH(items)];
    shoal_component type = reopen_with(
        fixture, (shoal_component_desc){
                     .size = 2, .kind = SHOAL_BUFFER, .fields = narrow, .inline_count = 8});
    for (uint32_t i = 0; i < LENGTH(items); i++) {
        items[i] = (int16_t)i;
        entities[i] = CREATE(fixture->world, SHOAL_ITEMS(type, items, i));
    }
    for (uint32_t inline_count = 2; inline_count < 40; inline_count += 15) {
        const shoal_load_desc *save = snapshot_of(fixture->world);
        type = reopen_with(fixture, (shoal_component_desc){.size = 4,
                                                           .kind = SHOAL_BUFFER,
                                                           .fields = wide,
                                                           .inline_count = inline_count});
        load_snapshot(fixture->world, save);
        for (uint32_t i = 0, count; i < LENGTH(items); i++) {
            const int32_t *found =
                SHOAL_GET_BUFFER(fixture->world, int32_t, entities[i], type, &count);
            assert_int_equal(count, i);
            for (uint32_t item = 0; item < count; item++) assert_int_equal(found[item], item);
        }
    }
}

TEST(shared_values_that_migrate_to_one_are_one) {
    const shoal_field both[] = {
        {"a", 0, 4, .kind = SHOAL_I32}, {"b", 4, 4, .kind = SHOAL_I32}, {0}};
    shoal_component type = reopen_with(
        fixture, (shoal_component_desc){.size = 8, .kind = SHOAL_SHARED, .fields = both});
    for (int32_t i = 0; i < 4; i++)
        CREATE(fixture->world, (shoal_value){type, 8, (int32_t[]){i % 2, i}});
    const shoal_load_desc *save = snapshot_of(fixture->world);
    type = reopen_with(fixture, (shoal_component_desc){.size = 4,
                                                       .kind = SHOAL_SHARED,
                                                       .fields = (shoal_field[]){both[0], {0}}});
    load_snapshot(fixture->world, save);
    assert_int_equal(shoal_inspect_shared(fixture->world, type, NULL, 0), 2);
    assert_int_equal(walk(fixture->world,
                          QUERY_WITH(fixture->world, {shoal_reads(type)}, {NUMBER(type, 1)}), NULL),
                     2);
}

TEST(a_type_that_becomes_enableable_is_enabled_and_another_kind_is_refused) {
    const shoal_entity entity = CREATE(fixture->world, PLAIN(RED));
    shoal_component type = reopen_with(fixture, (shoal_component_desc){.size = 4});
    assert_same(CREATE(fixture->world, NUMBER(type, 6)), entity);
    const shoal_load_desc *save = snapshot_of(fixture->world);
    type = reopen_with(fixture, (shoal_component_desc){.size = 4, .enableable = true});
    load_snapshot(fixture->world, save);
    assert_true(shoal_enabled(fixture->world, entity, type));
    assert_number(fixture->world, entity, type, 6);
    reopen_with(fixture, (shoal_component_desc){.size = 4, .kind = SHOAL_RESOURCE});
    assert_fails(shoal_snapshot_load(fixture->world, save, NULL), SHOAL_ERROR_MIGRATION);
    assert_mentions("Thing");
}

TEST(fields_that_find_no_place_are_counted) {
    typedef struct Stats {
        int32_t health, armour, speed;
    } Stats;
    shoal_field fields[] = {SHOAL_FIELD(Stats, health, SHOAL_I32),
                            SHOAL_FIELD(Stats, armour, SHOAL_I32),
                            SHOAL_FIELD(Stats, speed, SHOAL_I32),
                            {0}};
    CREATE(world, PLAIN(SHOAL_COMPONENT(world, Stats, .fields = fields)));
    shoal_bytes saved = {0};
    assert_ok(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &saved}));
    fields[0].name = "life";
    fields[0].former_names = "health";
    fields[1].name = "plating";
    Fixture later;
    world = fixture_open(&later, (FixtureOptions){0});
    SHOAL_COMPONENT(world, Stats, .fields = fields);
    shoal_load_result result;
    assert_ok(shoal_snapshot_load(
        world, &(shoal_load_desc){.bytes = saved.data, .size = saved.size}, &result));
    assert_int_equal(result.dropped_fields, 1);
    fixture_close(&later);
    shoal_bytes_free(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(fields_that_find_no_place_are_counted),
        SAVE_CASE(padding_and_transient_fields_do_not_reach_the_bytes),
        SAVE_CASE(any_other_pointer_is_refused_by_name),
        SAVE_CASE(a_type_that_nothing_uses_stops_neither_saving_nor_loading),
        SAVE_CASE(an_unknown_type_is_named_or_skipped),
        SAVE_CASE(a_known_type_can_be_skipped_and_then_all_counts_as_changed),
        SAVE_CASE(a_converter_fills_another_type_whose_references_are_then_remapped),
        SAVE_CASE(buffers_survive_another_inline_count_and_item_size),
        SAVE_CASE(shared_values_that_migrate_to_one_are_one),
        SAVE_CASE(a_type_that_becomes_enableable_is_enabled_and_another_kind_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
