#include "asking.h"

TEST(pages_give_every_entity_once_hidden_ones_too) {
    enum { COUNT = 3100 };
    static shoal_entity entities[COUNT];
    SPAWN(world, 3000, entities, PLAIN(POSITION));
    SPAWN(world, 100, entities + 3000, PLAIN(shoal_disabled_tag()));
    for (uint32_t offset = 0; offset < COUNT; offset += 470) {
        json_t *page = get(world, "/api/entities?offset=%u&limit=470", offset);
        assert_at(page, "total", COUNT);
        assert_length(page, "items", offset + 470 < COUNT ? 470 : COUNT - offset);
        for (uint32_t i = 0; i < 470 && offset + i < COUNT; i++)
            assert_text(page, printed("items.%u.id", i), ID(entities[offset + i]));
    }
    assert_length(get(world, "/api/entities?offset=4294967295"), "items", 0);
    assert_length(get(world, "/api/entities?limit=0"), "items", 0);
}

TEST(an_id_finds_only_the_living) {
    const shoal_entity dead = CREATE(world, PLAIN(RED));
    shoal_destroy(world, dead);
    assert_at(get(world, "/api/entities?id=%u", dead.index), "total", 0);
    const shoal_entity living = CREATE(world, PLAIN(RED));
    assert_text(get(world, "/api/entities?id=%u", living.index), "items.0.id", ID(living));
    assert_at(get(world, "/api/entities?id=+%u%%3A%u+", living.index, living.generation), "total",
              1);
    assert_at(get(world, "/api/entities?id=%s", ID(dead)), "total", 0);
    assert_error(ask(world, 404, "GET", printed("/api/entities/%s", ID(dead)), NULL), "not alive");
}

TEST(types_and_shared_values_find_their_entities) {
    static const shoal_field fields[] = {{"n", 0, sizeof(Number), SHOAL_I32}, {0}};
    const shoal_component zone =
        SHOAL_COMPONENT(world, Number, .name = "Zone", .kind = SHOAL_SHARED, .fields = fields);
    shoal_entity red[3];
    SPAWN(world, 5, NULL, NUMBER(zone, 12));
    SPAWN(world, 7, NULL, NUMBER(zone, 125));
    SPAWN(world, 3, red, NUMBER(zone, 12), PLAIN(RED));
    const shoal_entity blue = CREATE(world, PLAIN(BLUE));
    assert_at(get(world, "/api/entities?type=%u", zone.id), "total", 15);
    assert_text(get(world, "/api/entities?type=%u", RED.id), "items.2.id", ID(red[2]));
    json_t *alike = get(world, "/api/entities?type=%u&like=%s&offset=6", zone.id, ID(red[0]));
    assert_at(alike, "total", 8);
    assert_text(alike, "items.0.id", ID(red[1]));
    assert_at(get(world, "/api/entities?type=%u&value=12", zone.id), "total", 15);
    assert_at(get(world, "/api/entities?type=%u&value=%%22n%%22:125", zone.id), "total", 7);
    assert_at(get(world, "/api/entities?type=%u&value=9", zone.id), "total", 0);
    assert_error(
        ask(world, 404, "GET", printed("/api/entities?type=%u&like=%s", zone.id, ID(blue)), NULL),
        "has no 'Zone'");
}

TEST(a_search_through_too_many_bytes_says_that_it_was_cut) {
    static const shoal_field fields[] = {{"text", 0, 8192, SHOAL_CHAR}, {0}};
    const shoal_component page = shoal_component_create(
        world, &(shoal_component_desc){
                   .name = "Page", .size = 8192, .kind = SHOAL_SHARED, .fields = fields});
    static char text[8192];
    for (int i = 0; i < 600; i++) {
        snprintf(text, sizeof text, "page %03d", i);
        CREATE(world, SHOAL_VALUE_AT(page, &text));
    }
    json_t *found = get(world, "/api/entities?type=%u&value=page", page.id);
    assert_at(found, "total", 512);
    assert_json(found, "cut", "true");
    json_t *values = get(world, "/api/types/%u/values", page.id);
    assert_text(values, "items.31.value.text", "page 031");
    assert_json(values, "items.32.cut", "true");
}

TEST(the_hierarchy_is_followed_both_ways) {
    shoal_entity chain[70];
    shoal_entity leaves[4];
    SPAWN(world, 70, chain, PLAIN(RED));
    SPAWN(world, 4, leaves, PLAIN(BLUE));
    for (int i = 1; i < 70; i++) assert_ok(shoal_set_parent(world, chain[i], chain[i - 1]));
    assert_ok(shoal_bulk_set_parent(world, shoal_listed(leaves, 4), chain[0]));
    assert_ok(shoal_set_parent(world, leaves[3], (shoal_entity){0}));
    json_t *roots = get(world, "/api/entities?roots=1");
    assert_at(roots, "total", 1);
    assert_text(roots, "items.0.id", ID(chain[0]));
    assert_at(roots, "items.0.children", 4);
    assert_json(roots, "items.0.parent", "null");
    json_t *children = get(world, "/api/entities?parent=%s&offset=2&limit=1", ID(chain[0]));
    assert_at(children, "total", 4);
    assert_length(children, "items", 1);
    assert_text(children, "items.0.id", ID(leaves[1]));
    assert_text(children, "items.0.parent", ID(chain[0]));
    json_t *shallow = get(world, "/api/entities/%s", ID(chain[2]));
    assert_json(shallow, "ancestors", printed("['%s','%s']", ID(chain[0]), ID(chain[1])));
    assert_json(shallow, "ancestors_cut", "false");
    json_t *deep = get(world, "/api/entities/%s", ID(chain[69]));
    assert_text(deep, "ancestors.0", ID(chain[5]));
    assert_json(deep, "ancestors_cut", "true");
}

TEST(an_entity_shows_its_tags_and_bits) {
    const shoal_entity entity = CREATE(world, NUMBER(SHIELD, 0x01010101), PLAIN(RED));
    assert_ok(shoal_enable(world, entity, SHIELD, false));
    json_t *json = get(world, "/api/entities/%s", ID(entity));
    assert_at(json, "archetype", chunk_of(world, entity).archetype);
    assert_at(json, "types.0.id", SHIELD.id);
    assert_json(json, "values.0.enabled", "false");
    assert_text(json, "values.0.value.hex", "01010101");
    assert_json(json, "values.1.value", "null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASKING(pages_give_every_entity_once_hidden_ones_too),
        ASKING(an_id_finds_only_the_living),
        ASKING(types_and_shared_values_find_their_entities),
        ASKING(a_search_through_too_many_bytes_says_that_it_was_cut),
        ASKING(the_hierarchy_is_followed_both_ways),
        ASKING(an_entity_shows_its_tags_and_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
