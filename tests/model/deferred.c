/* Operations that record a script and play it: from a buffer of the user's own, or from a system.
 */
#include "operations.h"
#include "script.h"
#include "support/shorthand.h"

typedef struct performance {
    script *list;
    shoal_commands *own; /* null if a system records */
    bool recorded;       /* by an earlier update, in full */
    uint32_t recordings; /* that succeeded in this update; atomic */
} performance;

static script *random_script(model *run) {
    script *list = script_open(run);
    for (uint32_t parts = 1 + roll(&run->dice, 8); parts > 0; parts--) script_add_something(list);
    return list;
}

static shoal_status play_once(performance *show) {
    model *run = show->list->run;
    if (show->own) return shoal_commands_play(run->real.world, show->own);
    show->recordings = 0;
    const shoal_status status = shoal_world_update(run->real.world, 0);
    show->recorded |= show->recordings == show->list->count;
    return status;
}

/* Starved, a system loses all that it recorded and so records again, while commands that could not
 * be played wait. Either way each must take effect once. */
static void play_to_the_end(performance *show) {
    model *run = show->list->run;
    const uint64_t skipped = world_info(run->real.world).commands_skipped;
    shoal_status status;
    for (;;) {
        attempt_begin(run);
        status = play_once(show);
        if (!attempt_fell_short(run, status)) break;
        EXPECT(run, show->recorded || shoal_world_hash(run->real.world) == run->attempt.hash);
    }
    const script *list = show->list;
    EXPECT(run, show->recorded);
    EXPECT_OF(run, shoal_status_name(status), status == list->status);
    EXPECT(run, error_log_take(&run->real.fixture.errors) == list->failures);
    EXPECT(run, world_info(run->real.world).commands_skipped == skipped + list->skips);
}

/* The reference is ahead of the real world, so ATTEMPT cannot compare them. */
static void record_into_own(script *list, uint32_t index, shoal_commands *commands) {
    model *run = list->run;
    for (size_t allowed = 0;; allowed++) {
        if (run->options.starve) test_allocator_fail_after(&run->real.fixture.allocator, allowed);
        const uint32_t owners_before = run->real.owned.alive;
        run->real.owned.fails_in = run->options.starve && allowed == 0 && index % 2;
        const shoal_status status = script_record(list, index, commands);
        run->real.owned.fails_in = 0;
        test_allocator_recover(&run->real.fixture.allocator);
        if (status == SHOAL_OK) return;
        EXPECT(run, run->options.starve && run->real.owned.alive == owners_before);
        EXPECT(run, status == SHOAL_ERROR_OUT_OF_MEMORY ||
                        (status == SHOAL_ERROR_HOOK_FAILED && allowed == 0));
        EXPECT(run, error_log_take(&run->real.fixture.errors) == 1);
    }
}

void defer_in_own_buffer(model *run) {
    shoal_world *world = run->real.world;
    if (!run->buffer)
        ATTEMPT(run, SHOAL_OK,
                (run->buffer = shoal_commands_create(world), attempt_status(run, run->buffer)));
    script *list = random_script(run);
    const uint64_t hash = shoal_world_hash(world);
    for (uint32_t i = 0; i < list->count; i++) record_into_own(list, i, run->buffer);
    EXPECT(run, shoal_world_hash(world) == hash);
    play_to_the_end(&(performance){list, run->buffer, .recorded = true});
    for (uint32_t i = 0; i < list->birth_count; i++)
        EXPECT(run, shoal_same(shoal_commands_resolve(run->buffer, list->placeholders[i]),
                               list->births[i]));
    script_close(list);
    if (!one_in(&run->dice, 3)) return;
    EXPECT(run, shoal_commands_destroy(world, run->buffer) == SHOAL_OK);
    run->buffer = NULL;
}

static void record_range(performance *show, const shoal_batch *batch, uint32_t first,
                         uint32_t count) {
    shoal_commands *commands = shoal_batch_commands(batch);
    if (show->recorded || !commands) return;
    uint32_t done = 0;
    while (done < count && script_record(show->list, first + done, commands) == SHOAL_OK) done++;
    __atomic_fetch_add(&show->recordings, done, __ATOMIC_RELAXED);
}

static void record_all(const shoal_batch *batch, void *context) {
    performance *show = context;
    record_range(show, batch, 0, show->list->count);
}

static void record_in_job(const shoal_batch *batch, void *context) {
    shoal_batch_submit(batch, &(shoal_job_desc){record_all, context});
}

static void record_for_rows(const shoal_batch *batch, void *context) {
    record_range(context, batch, batch->first_row, matching_rows(batch));
}

/* The system is created before the script is written, as a refusal then compares the worlds. */
static void perform(model *run, shoal_system handle, performance *show) {
    play_to_the_end(show);
    EXPECT(run, shoal_system_destroy(run->real.world, handle) == SHOAL_OK);
    script_close(show->list);
}

void defer_in_system(model *run) {
    performance show = {0};
    const uint32_t kind = roll(&run->dice, 4);
    const shoal_system handle =
        system_create(run,
                      (shoal_system_desc){.run = kind == 0 ? record_in_job : record_all,
                                          .context = &show,
                                          .parallel = kind == 1,
                                          .exclusive = kind == 2},
                      SHOAL_OK);
    show.list = random_script(run);
    perform(run, handle, &show);
}

void defer_for_each_row(model *run) {
    const model_query *query = random_query(run);
    if (!query_suits_system(query)) return;
    performance show = {0};
    value_bytes storage[QUERY_FILTERS];
    shoal_system_desc desc = row_system(run, query, storage);
    desc.run = record_for_rows;
    desc.context = &show;
    const shoal_system handle = system_create(run, desc, SHOAL_OK);
    query_collect(run, query);
    show.list = script_open(run);
    script_add_for_targets(show.list);
    perform(run, handle, &show);
}
