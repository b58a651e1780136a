#include "asking.h"

static const shoal_field number_fields[] = {{"n", 0, sizeof(Number), SHOAL_I32}, {0}};

static shoal_component create_number(shoal_world *world, const char *name, shoal_kind kind) {
    return SHOAL_COMPONENT(world, Number, .name = name, .kind = kind, .fields = number_fields);
}

TEST(the_world_has_the_totals_of_the_c_calls) {
    SPAWN(world, 5000, NULL, PLAIN(POSITION));
    SPAWN(world, 3, NULL, NUMBER(TEAM, 1));
    shoal_destroy(world, CREATE(world, PLAIN(RED)));
    run_state.frame = 12;
    const shoal_world_info info = world_info(world);
    json_t *json = get(world, "/api/world");
    assert_text(json, "title", "Test");
    assert_json(json, "live", "true");
    assert_json(json, "paused", "false");
    assert_at(json, "frame", 12);
    assert_at(json, "entities", 5003);
    assert_at(json, "archetypes", 2);
    assert_at(json, "shared_values", 1);
    assert_at(json, "chunks", info.chunk_count);
    assert_at(json, "bytes", info.bytes);
    assert_at(json, "peak_bytes", info.peak_bytes);
    assert_at(json, "chunk_bytes", info.chunk_bytes);
    assert_at(json, "row_bytes", info.row_bytes);
    assert_at(json, "record_bytes", info.record_bytes);
    assert_at(json, "free_bytes", info.free_bytes);
    json_t *archetypes = get(world, "/api/archetypes");
    json_int_t chunks = 0;
    for (int bar = 0; bar < 10; bar++) {
        const json_int_t count = number_at(json, printed("histogram.%d", bar));
        assert_int_equal(count, number_at(archetypes, printed("items.0.histogram.%d", bar)) +
                                    number_at(archetypes, printed("items.1.histogram.%d", bar)));
        chunks += count;
    }
    assert_int_equal(chunks, info.chunk_count);
}

TEST(archetypes_come_largest_first_with_their_chunks_mapped) {
    CREATE(world, PLAIN(RED));
    shoal_entity last = {0};
    for (int team = 0; team < 200; team++)
        last = CREATE(world, NUMBER(TEAM, team), PLAIN(POSITION));
    const shoal_archetype_info info = archetype_info(world, last);
    const shoal_chunk_info chunk = chunk_of(world, last);
    json_t *page = get(world, "/api/archetypes");
    assert_at(page, "total", 2);
    json_t *first = at(page, "items.0");
    assert_at(first, "index", chunk.archetype);
    assert_at(first, "types.0.id", info.components[0].id);
    assert_at(first, "entities", 200);
    assert_at(first, "partitions", 200);
    assert_at(first, "chunks", 200);
    assert_at(first, "row_size", info.row_size);
    assert_at(first, "chunk_capacity", info.chunk_capacity);
    assert_at(first, "used_bytes", 200 * info.row_size);
    assert_at(first, "wasted_bytes", info.chunk_bytes - 200 * info.row_size);
    assert_true(json_real_value(at(first, "utilisation")) == (double)info.utilisation);
    assert_at(first, printed("histogram.%u", 10 * info.row_size / chunk.bytes), 200);
    assert_at(first, "map.chunks_per_cell", 3);
    assert_length(first, "map.cells", 67);
    assert_at(first, "map.cells.66", (100 * info.row_size + chunk.bytes / 2) / chunk.bytes);
    assert_length(get(world, "/api/archetypes/%u", chunk.archetype), "map.cells", 200);
    assert_at(get(world, "/api/archetypes?offset=1"), "items.0.entities", 1);
}

TEST(a_chunk_shows_its_values_and_entities) {
    const shoal_component zone = create_number(world, "Zone", SHOAL_SHARED);
    const shoal_component heat = create_number(world, "Heat", SHOAL_CHUNK);
    shoal_entity entities[7];
    for (int i = 0; i < 60; i++) SPAWN(world, 7, entities, NUMBER(zone, i), NUMBER(heat, 2 * i));
    const shoal_chunk_info info = chunk_of(world, entities[0]);
    json_t *page = get(world, "/api/archetypes/%u/chunks?offset=5", info.archetype);
    assert_at(page, "total", 60);
    assert_length(page, "items", 50);
    assert_at(page, "items.0.position", 5);
    assert_at(page, "items.0.shared.0.value.n", 5);
    json_t *chunk = get(world, "/api/archetypes/%u/chunks/59?offset=4&limit=2", info.archetype);
    assert_at(chunk, "count", 7);
    assert_at(chunk, "capacity", info.capacity);
    assert_at(chunk, "bytes", info.bytes);
    assert_at(chunk, "chunk_values.0.value.n", 118);
    assert_at(chunk, "entities.total", 7);
    assert_length(chunk, "entities.items", 2);
    assert_text(chunk, "entities.items.1.id", ID(entities[5]));
    json_t *entity = get(world, "/api/entities/%s", ID(entities[3]));
    assert_at(entity, "chunk", 59);
    assert_at(entity, "row", 3);
    assert_error(
        ask(world, 404, "GET", printed("/api/archetypes/%u/chunks/60", info.archetype), NULL),
        "no chunk 60");
}

TEST(types_are_counted_and_narrowed) {
    const shoal_component zone = create_number(world, "Time zone", SHOAL_SHARED);
    shoal_entity example;
    SPAWN(world, 4, NULL, NUMBER(zone, 10));
    SPAWN(world, 1, &example, NUMBER(zone, 20));
    SPAWN(world, 2, NULL, NUMBER(zone, 20), PLAIN(RED));
    assert_at(get(world, "/api/types"), "total", world_info(world).component_count);
    uint32_t shared = 0;
    for (shoal_component each = {1}; each.id <= zone.id; each.id++)
        shared += shoal_inspect_component(world, each)->kind == SHOAL_SHARED;
    assert_at(get(world, "/api/types?kind=shared"), "total", shared);
    assert_json(get(world, "/api/types?name=E%%20ZO"), "items",
                printed("[{'id':%u,'name':'Time zone','kind':'shared','size':4,"
                        "'enableable':false,'entities':7,'chunks':3,'values':2}]",
                        zone.id));
    assert_json(get(world, "/api/types/%u", zone.id), "fields",
                "[{'name':'n','kind':'i32','count':1}]");
    assert_json(get(world, "/api/types/%u/values?offset=1", zone.id), "",
                printed("{'total':2,'offset':1,'items':[{'value':{'n':20},'entities':3,'chunks':2,'"
                        "example':'%s'}]}",
                        ID(example)));
}

TEST(advice_is_that_of_the_c_call) {
    for (int team = 0; team < 20000; team++) CREATE(world, NUMBER(TEAM, team), PLAIN(POSITION));
    shoal_advice advice;
    const uint32_t count = shoal_inspect_advice(world, &advice, 1);
    json_t *page = get(world, "/api/advice");
    assert_at(page, "total", count);
    assert_text(page, "items.0.kind", "shared_values");
    assert_text(page, "items.0.text", advice.text);
    assert_at(page, "items.0.bytes", advice.bytes);
    assert_at(page, "items.0.type.id", TEAM.id);
    assert_json(page, "items.0.system", "null");
    assert_length(get(world, "/api/advice?offset=1"), "items", count - 1);
}

TEST(large_values_and_buffers_are_cut) {
    const shoal_component huge = shoal_component_create(
        world, &(shoal_component_desc){.name = "Huge", .size = 1 << 16, .kind = SHOAL_RESOURCE});
    shoal_component_create(world,
                           &(shoal_component_desc){.name = "Outside", .kind = SHOAL_RESOURCE});
    json_t *resources = at(get(world, "/api/resources"), "items");
    assert_json(resources, "0.value", "{'hex':'00000000'}");
    assert_json(
        item_with(resources, "type.name", "Huge"), "",
        printed("{'type':{'id':%u,'name':'Huge','kind':'resource'},'value':null,'cut':true}",
                huge.id));
    assert_json(item_with(resources, "type.name", "Outside"), "value", "null");

    const shoal_component list = create_number(world, "List", SHOAL_BUFFER);
    static const Number items[1000] = {[255] = 9};
    json_t *held =
        at(get(world, "/api/entities/%u", CREATE(world, SHOAL_ITEMS(list, items, 1000)).index),
           "values.0");
    assert_at(held, "count", 1000);
    assert_length(held, "value", 256);
    assert_at(held, "value.255.n", 9);
    assert_json(held, "cut", "true");
}

TEST(names_that_are_not_utf8_come_through) {
    const shoal_component odd = shoal_tag_create(world, "caf\xe9");
    run_state.title = "caf\xe9";
    assert_text(get(world, "/api/types/%u", odd.id), "name", "hex:636166e9");
    assert_text(get(world, "/api/world"), "title", "caf\\xe9");
    assert_error(ask(world, 400, "GET", printed("/api/types/%u/values", odd.id), NULL),
                 "'caf\\xe9' is not a shared type");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASKING(the_world_has_the_totals_of_the_c_calls),
        ASKING(archetypes_come_largest_first_with_their_chunks_mapped),
        ASKING(a_chunk_shows_its_values_and_entities),
        ASKING(types_are_counted_and_narrowed),
        ASKING(advice_is_that_of_the_c_call),
        ASKING(large_values_and_buffers_are_cut),
        ASKING(names_that_are_not_utf8_come_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
