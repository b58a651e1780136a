/* Tracked types and mirrors. Changed messages have a messenger that frames pass over, so what is
 * unreported piles up across operations, and goes into snapshots and checkpoints. */
#include "operations.h"

#include <stdlib.h>
#include <string.h>

static void hear(const void *messages, uint32_t count, void *context) {
    inbox *heard = context;
    heard->records = realloc(heard->records, (size_t)(heard->count + count) * heard->size);
    assert_non_null(heard->records);
    memcpy(heard->records + (size_t)heard->count * heard->size, messages,
           (size_t)count * heard->size);
    heard->count += count;
}

/* One is always the owning type. A message is aligned to 16 bytes at most. */
void tracking_choose(model *run) {
    type_index *tracked = run->state.tracked_types;
    tracked[0] = TYPE_PARCEL;
    for (uint32_t count = 1; count < TRACKED_TYPES;) {
        const type_index type = random_type(&run->dice, ON_ENTITY);
        bool suits = types[type].alignment <= 16;
        for (uint32_t i = 0; i < count; i++) suits &= tracked[i] != type;
        if (suits) tracked[count++] = type;
    }
}

static void replace_mirror(model *run, model_mirror *mirror) {
    if (mirror->handle.generation)
        EXPECT(run, shoal_mirror_destroy(run->real.world, mirror->handle) == SHOAL_OK);
    mirror->copy.count = 0;
    mirror->query = query_invent_for_mirror(run);
    value_bytes storage[QUERY_FILTERS];
    const shoal_query_desc desc = query_describe(run, &mirror->query, storage);
    ATTEMPT(run, SHOAL_OK,
            (mirror->handle = shoal_mirror_create(run->real.world, &desc),
             attempt_status(run, mirror->handle.generation)));
}

void tracking_install(model *run) {
    shoal_world *world = run->real.world;
    run->tracking_group = shoal_group_create(world, &(shoal_group_desc){"tracking"});
    EXPECT(run, shoal_system_enable(world, run->tracking_group, false) == SHOAL_OK);
    const shoal_system messenger = shoal_messenger_create(
        world, &(shoal_messenger_desc){"changes", {run->tracking_group}, .keeps_messages = true});
    for (uint32_t i = 0; i < TRACKED_TYPES; i++) {
        const type_index type = run->state.tracked_types[i];
        run->inboxes[i].size = change_layout_of(type).size;
        const shoal_component message = shoal_changed_message(world, run->real.components[type],
                                                              "change", run->inboxes[i].size);
        EXPECT(run, shoal_message_route(world, message, messenger) == SHOAL_OK);
        EXPECT(run, shoal_subscribe(world, message, hear, &run->inboxes[i]).generation);
    }
    for (uint32_t i = 0; i < MIRRORS; i++) {
        run->mirrors[i].handle = (shoal_mirror){0};
        run->mirrors[i].copy.count = 0;
    }
}

static model_query query_of_holders(type_index type) {
    return (model_query){
        .term_count = type == TYPE_DISABLED ? 1 : 2,
        .terms = {{type, types[type].enableable ? SHOAL_MATCH_EVEN_DISABLED : SHOAL_MATCH_REQUIRED},
                  {TYPE_DISABLED, SHOAL_MATCH_OPTIONAL}},
        .group_by = NO_TYPE};
}

void deliver_changes(model *run) {
    shoal_status status;
    do {
        attempt_begin(run);
        status = shoal_group_run(run->real.world, run->tracking_group, 0);
    } while (attempt_fell_short(run, status));
    EXPECT_OF(run, shoal_status_name(status), status == SHOAL_OK);
    for (uint32_t i = 0; i < TRACKED_TYPES; i++) {
        inbox *heard = &run->inboxes[i];
        const model_query holders = query_of_holders(run->state.tracked_types[i]);
        replica_follow(run, &run->state.delivered[i], &holders, heard->records, heard->count);
        free(heard->records);
        *heard = (inbox){.size = heard->size};
    }
}

void poll_mirror(model *run) {
    model_mirror *mirror = &run->mirrors[roll(&run->dice, MIRRORS)];
    if (!mirror->handle.generation || one_in(&run->dice, 12)) replace_mirror(run, mirror);
    const uint32_t size = change_layout_of(mirror->query.terms[0].type).size;
    const bool is_audited = one_in(&run->dice, 8);
    const uint64_t hash = is_audited ? shoal_world_hash(run->real.world) : 0;
    const void *records;
    uint32_t count;
    ATTEMPT(run, SHOAL_OK,
            (records = shoal_mirror_poll(run->real.world, mirror->handle, &count, size),
             attempt_status(run, records)));
    EXPECT(run, !is_audited || shoal_world_hash(run->real.world) == hash);
    replica_follow(run, &mirror->copy, &mirror->query, records, count);
}
