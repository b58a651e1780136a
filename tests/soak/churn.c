#include "churn.h"

#include <stdio.h>

enum { LIFETIME = 24, GUEST_FRAMES = 8, CHECKPOINT_FRAMES = 32, ROLLBACK_FRAMES = 4 };

typedef struct Look {
    shoal_blob shape;
} Look;

/* SCORE is the age. */
static void grow_old(const shoal_batch *batch, void *context) {
    (void)context;
    Number *ages = SHOAL_WRITE(batch, Number, 0);
    for (uint32_t row = 0; row < batch->count; row++) {
        if (++ages[row] < LIFETIME) continue;
        shoal_defer_destroy(shoal_batch_commands(batch), batch->entities[row]);
        SHOAL_SEND(batch, Number, 1, ages[row]);
    }
}

static void leave_spark(const shoal_batch *batch, void *context) {
    (void)context;
    const shoal_value values[] = {NUMBER(SCORE, LIFETIME - 2), PLAIN(RED)};
    /* Its death is a message too, so only some frames may answer one. */
    if (batch->tick % 4 == 0) shoal_defer_create(shoal_batch_commands(batch), values, 2);
}

static void heal(const shoal_batch *batch, void *context) {
    (void)context;
    Number *health = SHOAL_WRITE(batch, Number, 0);
    for (uint32_t row = 0; row < batch->count; row++) health[row]++;
}

static void hear(const void *messages, uint32_t count, void *context) {
    (void)messages;
    ((Churn *)context)->heard += count;
}

void churn_start(Churn *churn, shoal_world *world, unsigned novelty) {
    static const shoal_field look_fields[] = {SHOAL_FIELD(Look, shape, SHOAL_BLOB), {0}};
    *churn = (Churn){.world = world, .novelty = novelty};
    for (uint32_t i = 0; i < TAG_SETS * TAGS_IN_SET; i++) {
        char name[16];
        snprintf(name, sizeof name, "Tag %u", i);
        churn->tags[i / TAGS_IN_SET][i % TAGS_IN_SET] =
            shoal_component_create(world, &(shoal_component_desc){.name = name, .kind = SHOAL_TAG});
    }
    churn->look = SHOAL_COMPONENT(world, Look, .fields = look_fields);
    churn->trail =
        SHOAL_COMPONENT(world, Number, .name = "Trail", .kind = SHOAL_BUFFER, .inline_count = 2);
    churn->ping = SHOAL_HANDLER(world, Number, .run = leave_spark);
    const shoal_system_desc ageing = {
        .name = "grow old",
        .run = grow_old,
        .query.terms = {shoal_writes(SCORE), shoal_sends(churn->ping)},
        .parallel = true};
    assert_true(shoal_system_create(world, &ageing).generation);
    shoal_subscribe(world, shoal_added_message(world, TEAM), hear, churn);
    /* Nobody takes these. */
    SHOAL_REMOVED_MESSAGE(world, shoal_entity, RED);
}

static void create_family(const Churn *churn) {
    shoal_world *world = churn->world;
    const uint32_t frame = churn->frame, contents = churn->novelty & NEW_BLOBS ? frame : frame % 8;
    const shoal_blob shape = shoal_blob_create(world, &contents, sizeof contents);
    const Number trail[8] = {0};
    shoal_value values[TAG_SETS + 4] = {PLAIN(SCORE), NUMBER(TEAM, frame),
                                        SHOAL_VALUE(churn->look, Look, shape),
                                        SHOAL_ITEMS(churn->trail, trail, LENGTH(trail))};
    /* An odd factor visits every choice of tags, and spreads each round over all the sets. */
    uint32_t choice = (churn->novelty & NEW_ARCHETYPES ? frame / 4 : frame % 8) * 0x9E3779B1U;
    for (uint32_t set = 0; set < TAG_SETS; set++, choice /= TAGS_IN_SET)
        values[4 + set] = PLAIN(churn->tags[set][choice % TAGS_IN_SET]);
    const shoal_entity parent = create_entity(world, values, LENGTH(values));
    assert_ok(shoal_blob_release(world, shape));
    const shoal_entity child = CREATE(world, PLAIN(HEALTH), PLAIN(SHIELD));
    assert_ok(shoal_set_parent(world, child, parent));
    assert_ok(shoal_enable(world, child, SHIELD, frame % 2));
    if (frame % 2) assert_ok(shoal_remove(world, parent, churn->trail));
}

static void dismiss_guests(const Churn *churn) {
    shoal_world *world = churn->world;
    assert_ok(shoal_system_destroy(world, churn->guests.group));
    assert_ok(shoal_query_destroy(world, churn->guests.query));
    assert_ok(shoal_unsubscribe(world, churn->guests.subscription));
    assert_ok(shoal_sender_destroy(world, churn->guests.sender));
}

static void invite_guests(Churn *churn) {
    shoal_world *world = churn->world;
    char name[32];
    snprintf(name, sizeof name, "group %010u", churn->frame);
    churn->guests.group = shoal_group_create(world, &(shoal_group_desc){.name = name});
    const shoal_system_desc healing = {.name = name + sizeof "group",
                                       .run = heal,
                                       .query.terms = {shoal_writes(HEALTH), shoal_reads(SHIELD)},
                                       .place.group = churn->guests.group,
                                       .parallel = true};
    assert_true(shoal_system_create(world, &healing).generation);
    churn->guests.query = QUERY_WITH(world, .terms = {shoal_changed(shoal_reads(SCORE))},
                                     .filters = {NUMBER(TEAM, churn->frame)});
    churn->guests.subscription = shoal_subscribe(world, churn->ping, hear, churn);
    churn->guests.sender = shoal_sender_create(world, churn->ping);

    shoal_commands *commands = shoal_commands_create(world);
    assert_ok(shoal_defer_spawn(
        commands, &(shoal_spawn_desc){.count = 20, .values = {PLAIN(SCORE), PLAIN(TILE)}}));
    assert_ok(shoal_commands_play(world, commands));
    assert_ok(shoal_commands_destroy(world, commands));
}

static void run_frame(Churn *churn) {
    shoal_world *world = churn->world;
    const uint32_t frame = churn->frame;
    if (frame % CHECKPOINT_FRAMES == 0) churn->checkpoint = shoal_checkpoint_create(world);
    if (frame % ROUND_FRAMES == ROLLBACK_FRAMES)
        assert_ok(shoal_checkpoint_restore(world, churn->checkpoint));
    if (frame % GUEST_FRAMES == 0) {
        if (frame) dismiss_guests(churn);
        invite_guests(churn);
    }
    create_family(churn);
    assert_ok(shoal_sender_send(churn->guests.sender, &(Number){1}, 1, sizeof(Number)));
    assert_ok(shoal_world_update(world, 1.0f / 60));
    assert_true(walk(world, churn->guests.query, NULL) <= 1);
    churn->frame++;
}

void churn_round(Churn *churn) {
    const uint64_t heard = churn->heard;
    for (uint32_t i = 0; i < ROUND_FRAMES; i++) run_frame(churn);
    assert_true(churn->heard > heard + ROUND_FRAMES);
}

void note_usage(Usage *usage, shoal_world *world) {
    const shoal_world_info info = world_info(world);
    if (info.bytes > usage->held) usage->held = info.bytes;
    if (info.bytes - info.free_bytes > usage->used) usage->used = info.bytes - info.free_bytes;
}

/* Which blocks share a slab depends on addresses, so what is held may differ by a few slabs. */
void assert_flat(Usage early, Usage late) {
    assert_in_range(late.used, 1, early.used + 512);
    assert_in_range(late.held, 1, early.held + early.held / 4);
}

void fill_world(shoal_world *world, uint32_t count) {
    enum { FAMILY = 1000 };
    const shoal_component extras[] = {VELOCITY, HEALTH, SHIELD, RED};
    shoal_entity members[FAMILY];
    for (uint32_t family = 0; family < count / FAMILY; family++) {
        const shoal_spawn_desc desc = {
            .count = FAMILY,
            .values = {PLAIN(POSITION), PLAIN(extras[family % 4]), NUMBER(TEAM, family / 16)},
            .entities = members};
        assert_ok(shoal_spawn(world, &desc));
        assert_ok(shoal_bulk_set_parent(world, shoal_listed(members + 1, 10), members[0]));
    }
    assert_int_equal(world_info(world).entity_count, count);
}
