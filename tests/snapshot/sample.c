#include "saves.h"

shoal_entity sample[ROWS + MOST_ROWS];

static void fill_rows(shoal_world *world, uint32_t rows) {
    for (uint32_t i = ROWS; i < ROWS + rows; i++) {
        sample[i] = CREATE(world, NUMBER(SCORE, i), NUMBER(SHIELD, 2 * i), NUMBER(AMMO, 3 * i),
                           PLAIN(AWAKE), NUMBER(TEAM, i % 2), LINK(TARGET, sample[i - 1]));
        assert_ok(shoal_set_parent(world, sample[i], sample[SECOND]));
        assert_ok(shoal_enable(world, sample[i], SHIELD, i % 3));
        assert_ok(shoal_enable(world, sample[i], AMMO, i % 5));
        assert_ok(shoal_enable(world, sample[i], AWAKE, i % 7));
    }
}

static void fill_links(shoal_world *world) {
    Link items[LONG_BUFFER];
    for (uint32_t i = 0; i < LONG_BUFFER; i++) {
        items[i] = (Link){sample[i % ROWS], loose_blob(world, "item")};
    }
    const shoal_entity root = sample[ROOT], leaf = sample[LEAF];
    assert_ok(shoal_add(world, root, LINK(TARGET, leaf, loose_blob(world, "data"))));
    assert_ok(shoal_add(world, sample[FIRST], SHOAL_ITEMS(LINKS, items, LONG_BUFFER)));
    assert_ok(shoal_add(world, sample[SECOND], SHOAL_ITEMS(LINKS, items, 2)));
    assert_ok(shoal_add(world, leaf, LINK(OWNER, root, loose_blob(world, "shared"))));
    assert_ok(shoal_add(world, leaf, LINK(ANCHOR, sample[FIRST], loose_blob(world, "chunk"))));
    assert_ok(shoal_resource_set(world, LINK(FOCUS, leaf, loose_blob(world, "resource"))));
    assert_ok(shoal_send(world, LINK(PING, leaf, loose_blob(world, "message"))));
    assert_ok(shoal_send(world, LINK(PING, root)));
}

void fill_sample(shoal_world *world, uint32_t rows) {
    shoal_entity dead[3];
    SPAWN(world, LENGTH(dead), dead, PLAIN(BLUE));
    assert_ok(shoal_destroy(world, dead[1]));
    SPAWN(world, ROWS, sample, PLAIN(RED));
    assert_ok(shoal_set_parent(world, sample[SECOND], sample[ROOT]));
    assert_ok(shoal_set_parent(world, sample[FIRST], sample[ROOT]));
    assert_ok(shoal_set_parent(world, sample[LEAF], sample[FIRST]));
    assert_ok(shoal_add(world, sample[LEAF], PLAIN(shoal_disabled_tag())));
    assert_ok(shoal_add(world, sample[ROOT], NUMBER(TILE, 7)));
    fill_links(world);
    fill_rows(world, rows);
    assert_ok(shoal_bulk_destroy(world, shoal_listed(dead, LENGTH(dead))));
    assert_ok(shoal_resource_set(world, NUMBER(GRAVITY, 10)));
}

static void assert_link(shoal_world *world, Link link, shoal_entity to, const char *art) {
    assert_same(link.to, to);
    assert_blob(world, link.art, art);
}

static void assert_items(shoal_world *world, const shoal_entity *entities, uint32_t which,
                         uint32_t expected) {
    uint32_t count;
    const Link *items = SHOAL_GET_BUFFER(world, Link, entities[which], LINKS, &count);
    assert_int_equal(count, expected);
    for (uint32_t i = 0; i < count; i++) assert_link(world, items[i], entities[i % ROWS], "item");
}

static void assert_rows(shoal_world *world, const shoal_entity *entities, uint32_t rows) {
    static shoal_entity children[MOST_ROWS];
    assert_int_equal(shoal_children(world, entities[SECOND], children, MOST_ROWS), rows);
    for (uint32_t i = ROWS; i < ROWS + rows; i++) {
        assert_same(children[i - ROWS], entities[i]);
        assert_same(link_of(world, entities[i], TARGET).to, entities[i - 1]);
        assert_number(world, entities[i], SHIELD, 2 * i);
        assert_number(world, entities[i], AMMO, 3 * i);
        assert_number(world, entities[i], TEAM, i % 2);
        assert_int_equal(shoal_enabled(world, entities[i], SHIELD), i % 3 != 0);
        assert_int_equal(shoal_enabled(world, entities[i], AMMO), i % 5 != 0);
        assert_int_equal(shoal_enabled(world, entities[i], AWAKE), i % 7 != 0);
    }
}

void assert_sample(shoal_world *world, const shoal_entity *entities, uint32_t rows) {
    const shoal_entity root = entities[ROOT], leaf = entities[LEAF];
    shoal_entity children[2];
    assert_ok(shoal_world_validate(world));
    assert_scores(world, entities, ROWS + rows);
    assert_int_equal(shoal_children(world, root, children, 2), 2);
    assert_same(children[0], entities[SECOND]);
    assert_same(children[1], entities[FIRST]);
    assert_same(shoal_parent(world, leaf), entities[FIRST]);
    assert_true(shoal_has(world, root, RED) && shoal_has(world, leaf, shoal_disabled_tag()));
    assert_number(world, root, TILE, 7);
    assert_link(world, link_of(world, root, TARGET), leaf, "data");
    assert_link(world, link_of(world, leaf, OWNER), root, "shared");
    assert_link(world, link_of(world, leaf, ANCHOR), entities[FIRST], "chunk");
    assert_items(world, entities, FIRST, LONG_BUFFER);
    assert_items(world, entities, SECOND, 2);
    assert_rows(world, entities, rows);
}

void assert_whole_sample(shoal_world *world, uint32_t rows) {
    assert_sample(world, sample, rows);
    assert_int_equal(world_info(world).entity_count, ROWS + rows);
    assert_int_equal(*SHOAL_RESOURCE_GET(world, Number, GRAVITY), 10);
    assert_link(world, *SHOAL_RESOURCE_GET(world, Link, FOCUS), sample[LEAF], "resource");
    uint32_t count;
    const Link *pings = waiting_messages(world, PING, &count);
    assert_int_equal(count, 2);
    assert_link(world, pings[0], sample[LEAF], "message");
    assert_same(pings[1].to, sample[ROOT]);
}

void assert_sample_instance(shoal_world *world, shoal_instance instance, uint32_t rows) {
    static shoal_entity members[LENGTH(sample)], by_score[LENGTH(sample)];
    assert_int_equal(shoal_instance_entities(world, instance, members, LENGTH(members)),
                     ROWS + rows);
    for (uint32_t i = 0; i < ROWS + rows; i++) {
        const Number score = number_of(world, members[i], SCORE);
        assert_in_range(score, 0, ROWS + rows - 1);
        by_score[score] = members[i];
    }
    assert_sample(world, by_score, rows);
}

static void edit(shoal_world *world, shoal_entity entity, shoal_entity made, uint32_t choice) {
    const Link items[LONG_BUFFER] = {{.to = made}, {.to = entity}};
    switch (choice % 8) {
    case 0: assert_ok(shoal_destroy(world, entity)); break;
    case 1: assert_ok(shoal_add(world, entity, NUMBER(TEAM, choice % 5))); break;
    case 2: assert_ok(shoal_remove(world, entity, SHIELD)); break;
    case 3: assert_ok(shoal_add(world, entity, SHOAL_ITEMS(LINKS, items, choice % 9))); break;
    case 4: assert_ok(shoal_set_parent(world, made, entity)); break;
    case 5: assert_ok(shoal_add(world, made, NUMBER(TILE, choice))); break;
    case 6: assert_ok(shoal_add(world, made, PLAIN(BLUE))); break;
    default: assert_ok(shoal_set(world, entity, NUMBER(SCORE, choice)));
    }
}

uint64_t churn(shoal_world *world, uint32_t seed) {
    static shoal_entity order[2 * LENGTH(sample)];
    const shoal_query scored = QUERY(world, shoal_reads(SCORE));
    uint64_t digest = seed;
    for (uint32_t step = 0; step < 40; step++) {
        const uint32_t count = walk(world, scored, order);
        for (uint32_t i = 0; i < count; i++) {
            digest = digest * 1000003 + order[i].index * 31ULL + order[i].generation;
        }
        const shoal_entity made = CREATE(world, NUMBER(SCORE, step));
        if (count) edit(world, order[(digest >> 32) % count], made, seed + step);
    }
    assert_ok(shoal_query_destroy(world, scored));
    assert_ok(shoal_resource_set(world, NUMBER(GRAVITY, seed)));
    assert_ok(shoal_world_validate(world));
    return digest ^ shoal_world_hash(world);
}
