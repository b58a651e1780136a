/* The messages of a scene: their types, and what those who send and take them do. */
#include "scene.h"

#include <string.h>

enum { MAX_HOPS = 3 };

typedef SHOAL_CHANGE_OF(uint64_t) change;

static size_t note_size(channel which) {
    if (which == CHANNEL_CHANGED) return sizeof(change);
    if (which == CHANNEL_GAINED) return offsetof(note, word);
    return which == CHANNEL_LOST ? offsetof(note, hops) : sizeof(note);
}

static note note_at(channel which, const void *messages, uint32_t row) {
    if (which == CHANNEL_CHANGED) {
        const change *told = (const change *)messages + row;
        return (note){told->entity, mix(mix(told->kind, told->before), told->after), MAX_HOPS - 1};
    }
    note copy = {0};
    memcpy(&copy, (const char *)messages + row * note_size(which), note_size(which));
    return copy;
}

static uint64_t mix_note(uint64_t digest, note message) {
    return mix(mix(mix(digest, entity_number(message.subject)), message.word), message.hops);
}

static void hear(const void *messages, uint32_t count, void *context) {
    scene *run = context;
    for (uint32_t row = 0; row < count; row++)
        run->heard = mix_note(run->heard, note_at(CHANNEL_PONG, messages, row));
    if (run->heard % 4 == 0) send_from_world(run, run->heard / 4);
    count_event(run, EVENT_SUBSCRIBER, 1);
}

/* Few rounds, so that some messages wait for the next delivery. */
void open_channels(scene *run, shoal_system group) {
    static const char *const names[] = {NULL, "Ping", "Pong", "Far"};
    shoal_world *world = run->world;
    for (channel which = CHANNEL_PING; which <= CHANNEL_FAR; which++)
        run->channels[which] =
            SHOAL_COMPONENT(world, note, .name = names[which], .kind = SHOAL_MESSAGE);
    run->channels[CHANNEL_GAINED] =
        shoal_added_message(world, run->components[optional_type(run->seed)]);
    run->channels[CHANNEL_LOST] =
        shoal_removed_message(world, run->components[run->seed % 2 ? TYPE_HEAT : TYPE_TEAM], "lost",
                              note_size(CHANNEL_LOST));
    static const type_index tracked[] = {TYPE_MEMO, TYPE_HEAT, TYPE_TRAIL, TYPE_CHARGE, TYPE_TILE};
    run->channels[CHANNEL_CHANGED] =
        SHOAL_CHANGED_MESSAGE(world, change, run->components[tracked[run->seed % LENGTH(tracked)]]);

    run->messenger = shoal_messenger_create(
        world, &(shoal_messenger_desc){"second", {group, .last = one_in(&run->dice, 2)}, 2});
    EXPECT_OK(run, shoal_message_route(world, run->channels[CHANNEL_FAR], run->messenger));
    EXPECT_OK(run, shoal_message_route(world, run->channels[CHANNEL_GAINED], run->messenger));
    shoal_subscribe(world, run->channels[CHANNEL_PONG], hear, run);
}

channel sendable_channel(uint64_t digest) {
    return CHANNEL_PING + digest % (CHANNEL_GAINED - CHANNEL_PING);
}

void send_from_world(scene *run, uint64_t digest) {
    const note message = {run->known[digest % KNOWN], digest};
    EXPECT_OK(run, shoal_send(run->world,
                              SHOAL_VALUE_AT(run->channels[sendable_channel(digest)], &message)));
}

static void send_note(const visit *at, note message) {
    const note pair[] = {message, {message.subject, ~message.word, MAX_HOPS}};
    EXPECT_OK(at->self->scene, SHOAL_SEND_ARRAY(at->batch, note, at->query->term_count, pair,
                                                message.word >> 32 & 3 ? 1 : 2));
}

bool maybe_send(const visit *at, shoal_entity subject, uint64_t digest) {
    if (!at->self->sends || digest % 16) return false;
    send_note(at, (note){subject, digest});
    return true;
}

static void count_handling(const actor *self, note message) {
    scene *run = self->scene;
    const event shared = self->parallel ? EVENT_PARALLEL_HANDLING : EVENT_SERIAL_HANDLING;
    count_event(run, self->exclusive ? EVENT_EXCLUSIVE_HANDLING : shared, 1);
    count_event(run, EVENT_SINGLE_HANDLING, self->one_at_a_time);
    count_event(run, EVENT_RELAY_HANDLED, message.hops == 1);
    count_event(run, EVENT_SECOND_MESSENGER, self->handles == CHANNEL_FAR);
    count_event(run, EVENT_OBSERVATION,
                self->handles == CHANNEL_GAINED || self->handles == CHANNEL_LOST);
    count_event(run, EVENT_CHANGE_HANDLED, self->handles == CHANNEL_CHANGED);
}

uint64_t handle_note(const visit *at, uint32_t row, uint64_t digest) {
    const actor *self = at->self;
    EXPECT(self->scene, !self->one_at_a_time || at->batch->count == 1);
    const void *messages = shoal_batch_messages(at->batch, NULL, note_size(self->handles));
    EXPECT(self->scene, messages);
    const note message = note_at(self->handles, messages, row);
    count_handling(self, message);
    digest = visit_distant(at, mix_note(digest, message));
    if (self->sends && message.hops < MAX_HOPS && digest % 3 == 0)
        send_note(at, (note){message.subject, digest, message.hops + 1});
    count_event(self->scene, EVENT_HANDLER_COMMAND,
                maybe_order(at, message.subject, digest, digest));
    return digest;
}
