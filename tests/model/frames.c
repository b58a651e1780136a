/* Operations on the schedule, its profile and jobs. Each takes away the systems that it made. */
#include "operations.h"
#include "support/shorthand.h"

#include <string.h>

enum { MOST_TICKS = 4, MOST_SPANS = 256 };

typedef struct frame {
    model *run;
    uint32_t rows, runs, hooks, handled, heard;
    bool fails;
} frame;

typedef struct sum {
    uint32_t items;       /* atomic */
    const struct sum *of; /* a job that must have finished first, or null */
    bool early;           /* atomic */
    uint32_t wanted;
} sum;

static void add_up(const shoal_batch *batch, void *context) {
    sum *total = context;
    if (total->of && __atomic_load_n(&total->of->items, __ATOMIC_RELAXED) != total->of->wanted)
        __atomic_store_n(&total->early, true, __ATOMIC_RELAXED);
    __atomic_fetch_add(&total->items, batch->count, __ATOMIC_RELAXED);
}

void run_jobs(model *run) {
    sum first = {.wanted = roll(&run->dice, 300)};
    sum second = {.of = &first, .wanted = roll(&run->dice, 300)};
    const uint32_t grain = roll(&run->dice, 50);
    const shoal_job before =
        shoal_job_submit(run->real.world, &(shoal_job_desc){add_up, &first, first.wanted, grain});
    const shoal_job after = shoal_job_submit(
        run->real.world, &(shoal_job_desc){add_up, &second, second.wanted, grain, &before, 1});
    EXPECT(run, shoal_job_wait(run->real.world, after) == SHOAL_OK);
    EXPECT(run, first.items == first.wanted && second.items == second.wanted && !second.early);
}

static void tick(const shoal_batch *batch, void *context) {
    frame *now = context;
    model *run = now->run;
    EXPECT(run, shoal_batch_world(batch) == run->real.world && batch->tick == now->runs++);
    shoal_batch *rows = shoal_batch_walk(batch, 1);
    while (shoal_batch_next(rows)) now->rows += rows->count;
    sum total = {.wanted = now->rows};
    const shoal_job job = shoal_batch_submit(batch, &(shoal_job_desc){add_up, &total, now->rows});
    EXPECT(run, shoal_batch_wait(batch, job) == SHOAL_OK && total.items == total.wanted);
    for (uint32_t number = 1; number < BLOBS; number++)
        if (run->state.blobs[number].stored)
            EXPECT(run, shoal_batch_blob(batch, blob_named(number), NULL) ==
                            shoal_blob_get(run->real.world, blob_named(number), NULL));
    if (now->fails && now->runs == 1) shoal_batch_fail(batch, SHOAL_ERROR_IO, "as planned");
}

static void count_hook(void *context) {
    ((frame *)context)->hooks++;
}

static uint32_t spans_of(shoal_system system, const shoal_span *spans, uint32_t count) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count && i < MOST_SPANS; i++)
        found += spans[i].system.index == system.index && !spans[i].playback;
    return found;
}

static void compare_schedule(const frame *now, shoal_system system, bool enabled) {
    model *run = now->run;
    shoal_world *world = run->real.world;
    EXPECT(run, shoal_system_find(world, "tick").index == system.index);
    shoal_system_info systems[10 + 2 * QUERY_SLOTS];
    const uint32_t count = shoal_inspect_systems(world, systems, LENGTH(systems));
    EXPECT(run, count >= 10 && count <= LENGTH(systems));
    const shoal_system_info *info = systems;
    while (info < systems + count - 1 && info->handle.index != system.index) info++;
    EXPECT(run, info->kind == SHOAL_SYSTEM_EXCLUSIVE && info->enabled == enabled);
    EXPECT(run, info->runs == now->runs && info->query_count == 2);
    shoal_query_info query;
    EXPECT(run, shoal_inspect_system_query(world, system, 1, &query) == SHOAL_OK);
    EXPECT(run, query.term_count == 2 && query.entity_count == run->state.count);
    char text[8000];
    EXPECT(run, shoal_inspect_schedule(world, text, sizeof text) == strlen(text));
    EXPECT(run, strstr(text, "tick"));
}

static void update_under_watch(frame *now, shoal_system system, uint32_t seconds, bool runs) {
    model *run = now->run;
    shoal_world *world = run->real.world;
    const shoal_profile_level level = roll(&run->dice, SHOAL_PROFILE_SPANS + 1);
    const bool captures = one_in(&run->dice, 2);
    EXPECT(run, shoal_world_hook(world, &(shoal_frame_hook){count_hook, NULL, now}) == SHOAL_OK);
    EXPECT(run, shoal_profile_set_level(world, level) == SHOAL_OK);
    EXPECT(run, !captures || shoal_profile_capture(world) == SHOAL_OK);
    const bool fails = now->fails && runs;
    EXPECT(run, shoal_world_update(world, (float)seconds) == (fails ? SHOAL_ERROR_IO : SHOAL_OK));
    EXPECT(run, error_log_take(&run->real.fixture.errors) == fails && now->hooks == 1);
    EXPECT(run,
           !shoal_world_hook(world, NULL) && !shoal_profile_set_level(world, SHOAL_PROFILE_OFF));

    shoal_span spans[MOST_SPANS];
    bool found = spans_of(system, spans, shoal_profile_take_capture(world, spans, MOST_SPANS));
    EXPECT(run, found == (captures && runs));
    found = false;
    for (uint32_t count; (count = shoal_profile_take_spans(world, spans, MOST_SPANS));)
        found |= spans_of(system, spans, count) > 0;
    EXPECT(run, found == (level == SHOAL_PROFILE_SPANS && runs));
}

void run_fixed_steps(model *run) {
    shoal_world *world = run->real.world;
    frame now = {run, .fails = one_in(&run->dice, 4)};
    const uint32_t seconds = roll(&run->dice, 2 * MOST_TICKS);
    const uint32_t ticks = seconds < MOST_TICKS ? seconds : MOST_TICKS;
    const bool enabled = !one_in(&run->dice, 4);
    const shoal_system group = shoal_group_create(
        world, &(shoal_group_desc){"steps", .fixed_step = 1, .max_ticks = MOST_TICKS});
    const shoal_query_desc everybody = {{shoal_optional(shoal_reads(shoal_prefab_tag())),
                                         shoal_optional(shoal_reads(shoal_disabled_tag()))}};
    const shoal_system system =
        system_create(run,
                      (shoal_system_desc){"tick", tick, &now, .further_queries = &everybody,
                                          .further_query_count = 1, .place.group = group,
                                          .exclusive = true, .always_run = true},
                      SHOAL_OK);
    EXPECT(run, shoal_system_enable(world, system, enabled) == SHOAL_OK);
    update_under_watch(&now, system, seconds, enabled && ticks);
    EXPECT(run, now.runs == (enabled ? ticks : 0) && now.rows == now.runs * run->state.count);
    EXPECT(run, shoal_group_clock(world, group).tick == ticks);
    compare_schedule(&now, system, enabled);
    EXPECT(run, shoal_system_destroy(world, group) == SHOAL_OK);
}

static void handle(const shoal_batch *batch, void *context) {
    ((frame *)context)->handled += batch->count;
}

static void hear(const void *messages, uint32_t count, void *context) {
    (void)messages;
    ((frame *)context)->heard += count;
}

/* A disabled messenger drops its messages, and muting keeps them from subscribers alone. */
void route_messages(model *run) {
    shoal_world *world = run->real.world;
    frame now = {run};
    const uint32_t count = roll(&run->dice, 20);
    const bool muted = one_in(&run->dice, 3), open = !one_in(&run->dice, 4);
    const shoal_component_desc about = {"ping", .size = 4, .kind = SHOAL_MESSAGE};
    const shoal_component ping = shoal_component_create(world, &about);
    const shoal_system post = shoal_messenger_create(world, &(shoal_messenger_desc){"post"});
    EXPECT(run, shoal_message_route(world, ping, post) == SHOAL_OK);
    EXPECT(run, shoal_handler_create(world, &about, &(shoal_system_desc){NULL, handle, &now}).id ==
                    ping.id);
    EXPECT(run, shoal_handler_create_from(world, &about, &(shoal_system_desc){NULL, handle, &now},
                                          __FILE__)
                        .id == ping.id);
    const shoal_subscription subscription = shoal_subscribe(world, ping, hear, &now);
    for (uint32_t i = 0; i < count; i++) ATTEMPT(run, SHOAL_OK, shoal_send(world, PLAIN(ping)));

    shoal_message_info before, after;
    EXPECT(run, !shoal_inspect_messages(world, ping, &before) && before.waiting_count == count);
    EXPECT(run, !shoal_subscribers_mute(world, muted) && !shoal_system_enable(world, post, open));
    EXPECT(run, !shoal_world_update(world, 0) && !shoal_subscribers_mute(world, false));
    EXPECT(run, now.handled == (open ? count : 0) && now.heard == (muted ? 0 : now.handled));
    EXPECT(run, !shoal_inspect_messages(world, ping, &after) && after.waiting_count == 0);
    EXPECT(run, after.delivered - before.delivered == now.handled);
    EXPECT(run, after.dropped - before.dropped == count - now.handled);
    EXPECT(run, !shoal_unsubscribe(world, subscription) && !shoal_system_destroy(world, post));
}
