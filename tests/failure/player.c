#include "player.h"

#include <string.h>

static const void *lend(const Player *player, const void *original, void *copy, size_t size) {
    return player->borrows ? original : memcpy(copy, original, size);
}

static const Item *lend_items(Player *player, const Item *items, uint32_t *count) {
    if (*count > MOST_ITEMS) *count = MOST_ITEMS;
    return lend(player, items, player->copies[player->loans++ % MOST_LOANS],
                *count * sizeof *items);
}

/* The queue grows while the messages that are sent lie in it. */
static void echo_as_subscriber(const void *messages, uint32_t count, void *context) {
    Player *player = context;
    player->heard = XXH64(messages, count * sizeof(Item), player->heard);
    if (!player->echoes) return;
    player->echoes--;
    const Item *items = lend_items(player, messages, &count);
    for (uint32_t i = 0; i < count; i++)
        assert_ok(
            shoal_send(player->world, SHOAL_VALUE_AT(player->types[ROLE_MESSAGE], items + i)));
}

static void echo_as_handler(const shoal_batch *batch, void *context) {
    Player *player = context;
    if (!player->echoes) return;
    player->echoes--;
    uint32_t count = batch->count;
    const Item *items = lend_items(player, shoal_batch_messages(batch, NULL, sizeof(Item)), &count);
    assert_ok(shoal_batch_send(batch, 0, items, count, NULL, sizeof *items));
    const shoal_value cell = SHOAL_VALUE_AT(player->types[ROLE_CELL], items);
    assert_true(shoal_defer_create(shoal_batch_commands(batch), &cell, 1).generation);
}

void player_open(Player *player, bool borrows) {
    static const shoal_component_desc descs[ROLE_COUNT] = {
        {"Cell"},
        {"SpareCell"},
        {"List", .kind = SHOAL_BUFFER, .inline_count = 2},
        {"Shared", .kind = SHOAL_SHARED},
        {"Chunk", .kind = SHOAL_CHUNK},
        {"Resource", .kind = SHOAL_RESOURCE},
        {"Message", .kind = SHOAL_MESSAGE}};
    *player = (Player){.borrows = borrows};
    shoal_world *world = player->world =
        fixture_open(&player->fixture, (FixtureOptions){.world.checkpoints = 2, .bare = true});
    for (Role role = 0; role < ROLE_COUNT; role++) {
        shoal_component_desc desc = descs[role];
        desc.size = sizeof(Item);
        desc.alignment = _Alignof(Item);
        player->types[role] = shoal_component_create(world, &desc);
    }
    const shoal_component message = player->types[ROLE_MESSAGE];
    player->query = QUERY(world, shoal_reads(player->types[ROLE_SHARED]));
    player->commands = shoal_commands_create(world);
    player->sender = shoal_sender_create(world, message);
    player->blob = shoal_blob_create(world, &(Item){{1, 2, 3}}, sizeof(Item));
    shoal_subscribe(world, message, echo_as_subscriber, player);
    shoal_system_create(
        world, &(shoal_system_desc){
                   "echo", echo_as_handler, player, {{shoal_sends(message)}}, .handles = message});
    assert_logged(&player->fixture.errors, SHOAL_OK);
}

void player_close(Player *player) {
    shoal_bytes_free(&player->scene_bytes);
    shoal_bytes_free(&player->snapshot);
    fixture_close(&player->fixture);
}

shoal_entity pick_entity(Player *player, Role role) {
    const uint32_t first = roll(&player->dice, MOST_INDEX);
    for (uint32_t i = 0; i < MOST_INDEX; i++) {
        const shoal_entity entity =
            shoal_inspect_index(player->world, (first + i * 7) % MOST_INDEX);
        if (shoal_has(player->world, entity, player->types[role])) return entity;
    }
    return (shoal_entity){0};
}

/* Null, or no items, if there are none of that kind. */
static const Item *find_items(Player *player, shoal_entity entity, Role role, uint32_t *count) {
    shoal_world *world = player->world;
    const shoal_component type = player->types[role];
    *count = 1;
    if (role == ROLE_MESSAGE) return waiting_messages(world, type, count);
    if (role == ROLE_RESOURCE) return SHOAL_RESOURCE_GET(world, Item, type);
    if (!shoal_has(world, entity, type)) return NULL;
    if (role == ROLE_LIST) return SHOAL_GET_BUFFER(world, Item, entity, type, count);
    if (role <= ROLE_SPARE_CELL) *count = chunk_of(world, entity).count - row_of(world, entity);
    return SHOAL_GET(world, Item, entity, type);
}

const Item *pick_items(Player *player, shoal_entity near, uint32_t *count) {
    const Role role = roll(&player->dice, ROLE_COUNT);
    if (role < (Role)ENTITY_ROLES && one_in(&player->dice, 3)) near = pick_entity(player, role);
    const Item *items = find_items(player, near, role, count);
    if (!items || !*count) items = find_items(player, near, ROLE_CELL, count);
    if (!items || one_in(&player->dice, 16)) {
        items = shoal_blob_get(player->world, player->blob, NULL);
        *count = 1;
    }
    const uint32_t skipped = one_in(&player->dice, 3) ? roll(&player->dice, *count) : 0;
    *count -= skipped;
    return lend_items(player, items + skipped, count);
}

shoal_value pick_value(Player *player, shoal_entity near, Role role) {
    uint32_t count;
    const Item *items = pick_items(player, near, &count);
    return SHOAL_ITEMS(player->types[role], items, role == ROLE_LIST ? count : 1);
}

shoal_targets pick_rows(Player *player, shoal_entity entity) {
    const shoal_chunk_info chunk = chunk_of(player->world, entity);
    const uint32_t first = one_in(&player->dice, 2) ? 0 : row_of(player->world, entity);
    uint32_t count = 1 + roll(&player->dice, MOST_ITEMS);
    if (count > chunk.count - first) count = chunk.count - first;
    return shoal_listed(lend(player, chunk.entities + first, player->listed, count * sizeof entity),
                        count);
}
