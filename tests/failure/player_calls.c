/* Every call that takes a value, and enough others to keep a player's world changing. */
#include "player.h"

#include <inttypes.h>
#include <stdio.h>

enum { CROWD = 90, KEYS = 3 };

static shoal_status status_of(const Player *player, bool succeeded) {
    return succeeded ? SHOAL_OK : shoal_world_last_error(player->world);
}

static bool is_crowded(const Player *player) {
    return world_info(player->world).entity_count > CROWD;
}

static bool has(const Player *player, shoal_entity entity, Role role) {
    return shoal_has(player->world, entity, player->types[role]);
}

static Role role_of(Player *player, shoal_entity entity) {
    const Role role = roll(&player->dice, ENTITY_ROLES);
    return has(player, entity, role) ? role : ROLE_CELL;
}

/* An entity like `like`, often with its shared value too, so that their chunk has to grow. */
static uint32_t pick_values(Player *player, shoal_entity like, shoal_value *values) {
    uint32_t count = 0;
    for (Role role = 0; role < (Role)ENTITY_ROLES; role++) {
        if (!has(player, like, role)) continue;
        values[count] = pick_value(player, like, role);
        if (role == ROLE_SHARED && !one_in(&player->dice, 4))
            values[count].data = SHOAL_GET(player->world, Item, like, player->types[role]);
        count++;
    }
    return count;
}

/* Gives the cells as an array, or else all values alike. */
static shoal_spawn_desc pick_spawn(Player *player, shoal_entity like, bool of_copies) {
    shoal_spawn_desc desc = {.count = 1 + roll(&player->dice, 3)};
    shoal_value values[ENTITY_ROLES];
    const uint32_t count = pick_values(player, like, values);
    const bool has_array = one_in(&player->dice, 2);
    for (uint32_t i = has_array, next = 0; i < count; i++) {
        const shoal_kind kind = shoal_inspect_component(player->world, values[i].component)->kind;
        if (!of_copies || kind == SHOAL_DATA || kind == SHOAL_SHARED)
            desc.values[next++] = values[i];
    }
    if (!has_array) return desc;
    uint32_t length;
    const Item *items = pick_items(player, like, &length);
    desc.arrays[0] = SHOAL_ARRAY(player->types[ROLE_CELL], items);
    if (!of_copies || length < desc.count) desc.count = length;
    return desc;
}

/* Brings in new values, lest all become copies of one. */
static shoal_status create_new(Player *player, shoal_entity entity) {
    (void)entity;
    const uint64_t word = roll(&player->dice, UINT32_MAX);
    const Item item = {{word, ~word, word << 8}};
    shoal_value values[ENTITY_ROLES];
    uint32_t count = 0;
    for (Role role = 0; role < (Role)ENTITY_ROLES; role++)
        if (role == ROLE_CELL || one_in(&player->dice, 3))
            values[count++] = SHOAL_VALUE_AT(player->types[role], &item);
    return status_of(player, shoal_create(player->world, values, count).generation);
}

static shoal_status destroy(Player *player, shoal_entity entity) {
    return is_crowded(player) ? shoal_bulk_destroy(player->world, pick_rows(player, entity))
                              : shoal_destroy(player->world, entity);
}

static shoal_status create(Player *player, shoal_entity entity) {
    shoal_value values[ENTITY_ROLES];
    const uint32_t count = pick_values(player, entity, values);
    return status_of(player, shoal_create(player->world, values, count).generation);
}

static shoal_status spawn(Player *player, shoal_entity entity) {
    if (is_crowded(player)) return destroy(player, entity);
    const shoal_spawn_desc desc = pick_spawn(player, entity, false);
    return shoal_spawn(player->world, &desc);
}

static shoal_status instantiate(Player *player, shoal_entity entity) {
    if (is_crowded(player)) return destroy(player, entity);
    const shoal_spawn_desc desc = pick_spawn(player, entity, true);
    return shoal_instantiate(player->world, entity, &desc);
}

static shoal_status add(Player *player, shoal_entity entity) {
    const shoal_value value = pick_value(player, entity, roll(&player->dice, ENTITY_ROLES));
    return one_in(&player->dice, 2)
               ? shoal_add(player->world, entity, value)
               : shoal_bulk_add(player->world, pick_rows(player, entity), value);
}

static shoal_status set(Player *player, shoal_entity entity) {
    const shoal_value value = pick_value(player, entity, role_of(player, entity));
    return one_in(&player->dice, 2)
               ? shoal_set(player->world, entity, value)
               : shoal_bulk_set(player->world, pick_rows(player, entity), value);
}

static shoal_status remove_type(Player *player, shoal_entity entity) {
    const Role role = 1 + roll(&player->dice, ENTITY_ROLES - 1);
    return shoal_bulk_remove(player->world, pick_rows(player, entity), player->types[role]);
}

/* A parent that has none itself, and lies in another chunk, makes no cycle. */
static shoal_status set_parent(Player *player, shoal_entity entity) {
    shoal_world *world = player->world;
    shoal_entity parent = pick_entity(player, ROLE_CELL);
    if (shoal_parent(world, parent).generation ||
        chunk_of(world, parent).id == chunk_of(world, entity).id)
        parent = (shoal_entity){0};
    return shoal_bulk_set_parent(world, pick_rows(player, entity), parent);
}

/* Opening a buffer is a change of its own, so a failed append cannot leave the same snapshot. */
static shoal_status append(Player *player, shoal_entity entity) {
    if (!has(player, entity, ROLE_LIST)) return add(player, entity);
    shoal_buffer list = SHOAL_MODIFY_BUFFER(player->world, Item, entity, player->types[ROLE_LIST]);
    uint32_t count;
    const Item *items = pick_items(player, entity, &count);
    return SHOAL_BUFFER_APPEND(&list, items, count);
}

static shoal_status set_resource(Player *player, shoal_entity entity) {
    return shoal_resource_set(player->world, pick_value(player, entity, ROLE_RESOURCE));
}

static shoal_status send(Player *player, shoal_entity entity) {
    return shoal_send(player->world, pick_value(player, entity, ROLE_MESSAGE));
}

static shoal_status send_from_outside(Player *player, shoal_entity entity) {
    uint32_t count;
    const Item *items = pick_items(player, entity, &count);
    return shoal_sender_send(player->sender, items, count, sizeof *items);
}

static shoal_status filter(Player *player, shoal_entity entity) {
    const shoal_value value = pick_value(player, entity, ROLE_SHARED);
    return shoal_query_filter(player->world, player->query, &value, 1);
}

static shoal_status replace_query(Player *player, shoal_entity entity) {
    const shoal_query_desc desc = {.filters = {pick_value(player, entity, ROLE_SHARED)}};
    const shoal_query query = shoal_query_create(player->world, &desc);
    if (!query.generation) return status_of(player, false);
    assert_ok(shoal_query_destroy(player->world, player->query));
    player->query = query;
    return SHOAL_OK;
}

static shoal_status replace_blob(Player *player, shoal_entity entity) {
    uint32_t count;
    const Item *items = pick_items(player, entity, &count);
    const shoal_blob blob = shoal_blob_create(player->world, items, count * sizeof *items);
    if (!blob.id) return status_of(player, false);
    assert_ok(shoal_blob_release(player->world, player->blob));
    player->blob = blob;
    return SHOAL_OK;
}

/* The command is played many calls later, when what it pointed to has long moved. */
static shoal_status record(Player *player, shoal_entity entity) {
    shoal_commands *commands = player->commands;
    const uint32_t form = roll(&player->dice, is_crowded(player) ? 4 : 7);
    const Role role = form < 2 ? roll(&player->dice, ENTITY_ROLES) : ROLE_CELL;
    const shoal_value value = pick_value(player, entity, role);
    shoal_spawn_desc desc = pick_spawn(player, entity, false);
    switch (form) {
    case 0: return shoal_defer_add(commands, entity, value);
    case 1: return shoal_defer_bulk_add(commands, pick_rows(player, entity), value);
    case 2: return shoal_defer_set(commands, entity, value);
    case 3: return shoal_defer_bulk_set(commands, pick_rows(player, entity), value);
    case 4: return status_of(player, shoal_defer_create(commands, &value, 1).generation);
    case 5: return shoal_defer_spawn(commands, &desc);
    default: return shoal_defer_instantiate(commands, entity, &(shoal_spawn_desc){1, {value}});
    }
}

static shoal_status play(Player *player, shoal_entity entity) {
    (void)entity;
    const shoal_status status = shoal_commands_play(player->world, player->commands);
    if (status != SHOAL_ERROR_MISSING_COMPONENT) return status;
    /* The world went back after the command was recorded, and its target's id is another's now. */
    error_log_take(&player->fixture.errors);
    return SHOAL_OK;
}

static shoal_status update(Player *player, shoal_entity entity) {
    (void)entity;
    player->echoes = roll(&player->dice, 4);
    return shoal_world_update(player->world, 0);
}

static shoal_entity find_key(const Player *player, uint64_t key) {
    shoal_entity found = {0};
    const shoal_query keyed = QUERY(player->world, shoal_reads(shoal_key_component()));
    for (shoal_batch *batch = shoal_query_begin(player->world, keyed); shoal_batch_next(batch);)
        for (uint32_t row = 0; row < batch->count; row++)
            if (SHOAL_READ(batch, shoal_key, 0)[row].value == key) found = batch->entities[row];
    assert_ok(shoal_query_destroy(player->world, keyed));
    return found;
}

/* Gives the key to a new entity, which has never been a parent. */
static shoal_entity renew_key(const Player *player, uint64_t key) {
    assert_ok(shoal_destroy(player->world, find_key(player, key)));
    return CREATE(player->world, SHOAL_VALUE(shoal_key_component(), shoal_key, key));
}

/* The scene's roots have parents outside it, which it knows by their keys. */
static shoal_status save_scene(Player *player, shoal_entity entity) {
    shoal_world *world = player->world;
    shoal_entity roots[KEYS];
    const uint32_t count = 1 + roll(&player->dice, KEYS);
    for (uint32_t i = 0; i < count; i++) {
        shoal_value values[ENTITY_ROLES];
        roots[i] = CREATE(world, pick_value(player, entity, ROLE_CELL));
        const uint32_t value_count = pick_values(player, entity, values);
        assert_ok(shoal_set_parent(world, shoal_create(world, values, value_count), roots[i]));
    }
    for (uint32_t i = 0; i < count; i++)
        assert_ok(shoal_set_parent(world, roots[i], renew_key(player, 1 + i)));
    const shoal_value metadata = pick_value(player, roots[0], ROLE_LIST);
    assert_ok(shoal_scene_save(
        world, shoal_listed(roots, count),
        &(shoal_save_desc){NULL, &player->scene_bytes, metadata.data, metadata.size}));
    for (uint32_t i = 0; i < count; i++)
        if (!one_in(&player->dice, 3)) renew_key(player, 1 + i);
    return SHOAL_OK;
}

static shoal_status load_scene(Player *player, shoal_entity entity) {
    if (!player->scene_bytes.size || is_crowded(player)) return destroy(player, entity);
    const shoal_load_desc desc = {.bytes = player->scene_bytes.data,
                                  .size = player->scene_bytes.size};
    if (!player->scene)
        return one_in(&player->dice, 3) ? shoal_scene_load(player->world, &desc, NULL)
                                        : shoal_scene_prepare(player->world, &desc, &player->scene);
    const shoal_value value = pick_value(player, entity, ROLE_SHARED);
    const shoal_status status =
        shoal_scene_commit(player->world, player->scene, &value, roll(&player->dice, 2), NULL);
    if (status == SHOAL_OK) player->scene = NULL;
    return status;
}

static shoal_status save_snapshot(Player *player, shoal_entity entity) {
    const shoal_value metadata = pick_value(player, entity, ROLE_LIST);
    return shoal_snapshot_save(
        player->world, &(shoal_save_desc){NULL, &player->snapshot, metadata.data, metadata.size});
}

static shoal_status load_snapshot(Player *player, shoal_entity entity) {
    if (!player->snapshot.size) return set_resource(player, entity);
    const shoal_load_desc desc = {.bytes = player->snapshot.data, .size = player->snapshot.size};
    return shoal_snapshot_load(player->world, &desc, NULL);
}

/* A resource starts as its default, which the hash then shows. */
static shoal_status register_resource(Player *player, shoal_entity entity) {
    char name[32];
    snprintf(name, sizeof name, "Resource %" PRIu32, world_info(player->world).component_count);
    const shoal_component_desc desc = {name, .size = sizeof(Item), .kind = SHOAL_RESOURCE,
                                       .default_value = pick_value(player, entity, ROLE_CELL).data};
    return status_of(player, shoal_component_create(player->world, &desc).id);
}

static shoal_status take_checkpoint(Player *player, shoal_entity entity) {
    (void)entity;
    const shoal_checkpoint checkpoint = shoal_checkpoint_create(player->world);
    if (checkpoint.generation) player->checkpoint = checkpoint;
    return status_of(player, checkpoint.generation);
}

static shoal_status restore(Player *player, shoal_entity entity) {
    if (!player->checkpoint.generation) return take_checkpoint(player, entity);
    return shoal_checkpoint_restore(player->world, player->checkpoint);
}

static shoal_status compact(Player *player, shoal_entity entity) {
    (void)entity;
    return shoal_world_compact(player->world);
}

#define ATOMIC(function, weight) \
    { #function, function, weight, true }
#define FED(function, weight) \
    { #function, function, weight, false }

/* The first needs no entity. */
const Call calls[] = {ATOMIC(create_new, 8),    ATOMIC(destroy, 6),
                      ATOMIC(create, 8),        ATOMIC(spawn, 6),
                      ATOMIC(instantiate, 8),   ATOMIC(add, 12),
                      ATOMIC(set, 12),          ATOMIC(remove_type, 6),
                      ATOMIC(set_parent, 3),    ATOMIC(set_resource, 2),
                      ATOMIC(send, 8),          ATOMIC(send_from_outside, 1),
                      ATOMIC(filter, 2),        ATOMIC(replace_query, 1),
                      ATOMIC(replace_blob, 2),  ATOMIC(record, 8),
                      ATOMIC(load_scene, 8),    ATOMIC(take_checkpoint, 1),
                      ATOMIC(restore, 1),       ATOMIC(save_snapshot, 1),
                      ATOMIC(load_snapshot, 1), ATOMIC(register_resource, 1),
                      FED(append, 5),           FED(play, 2),
                      FED(update, 2),           FED(save_scene, 3),
                      FED(compact, 1)};
const uint32_t call_count = LENGTH(calls);
