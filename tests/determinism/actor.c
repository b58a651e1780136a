/* The callbacks of a random system. */
#include "scene.h"

static void witness(actor *self, const shoal_batch *batch, uint64_t digest) {
    __atomic_fetch_add(&self->sum, digest, __ATOMIC_RELAXED);
    count_event(self->scene, EVENT_SHARED_BATCH, batch->worker_index != 0);
}

static uint64_t first_digest(const actor *self, const shoal_batch *batch) {
    const double clock = batch->time + batch->delta_time + batch->fixed_fraction;
    return float_digest(mix(mix(self->salt, batch->tick), (uint64_t)(clock * 1e6)));
}

/* In some batches every row gives the same order, which playback turns into a bulk call. */
bool maybe_order(const visit *at, shoal_entity subject, uint64_t common, uint64_t digest) {
    const uint32_t odds = at->self->order_odds;
    if (!odds) return false;
    const bool in_unison = common % odds < 2;
    if (!in_unison && digest % odds) return false;
    const bool gave = order_something(at->self->scene, shoal_batch_commands(at->batch), subject,
                                      mix(in_unison ? common : digest, 1), digest);
    count_event(at->self->scene, EVENT_PARALLEL_GIFT, gave && !at->alone);
    return true;
}

static uint64_t visit_batch(const visit *at, uint64_t digest) {
    const shoal_batch *batch = at->batch;
    const bool own = at->query == at->self->queries, numbered = at->query->first_rows;
    digest =
        mix(mix(digest, batch->chunk_index), (uint64_t)batch->chunk_count << 32 | batch->count);
    if (numbered) digest = mix(digest, (uint64_t)batch->total_count << 32 | batch->first_row);
    const uint64_t common = digest = visit_distant(at, visit_chunk(at, digest));
    uint32_t rows = 0;
    for (uint32_t row = 0; row < batch->count; row++) {
        if (batch->mask && !(batch->mask[row / 64] >> row % 64 & 1)) continue;
        digest = visit_row(at, row, mix(digest, entity_number(batch->entities[row])));
        if (digest % 8 == 0) digest = visit_distant(at, digest);
        if (numbered) visit_slot(at, batch->first_row + rows, digest);
        if (own) maybe_order(at, batch->entities[row], common, digest);
        if (own && !at->self->handles && maybe_send(at, batch->entities[row], digest))
            count_event(at->self->scene, EVENT_PARALLEL_SEND, !at->alone);
        rows++;
    }
    if (!numbered) visit_slot(at, batch->chunk_index, digest);
    count_event(at->self->scene, EVENT_ROW, rows);
    return digest;
}

static uint64_t walk(const visit *from, uint32_t index, uint32_t most_batches, uint64_t digest) {
    shoal_batch *batch = shoal_batch_walk(from->batch, index);
    EXPECT(from->self->scene, batch);
    count_event(from->self->scene, EVENT_FURTHER_WALK, index > 0);
    const visit at = {from->self, &from->self->queries[index], batch, from->alone};
    for (; most_batches > 0 && shoal_batch_next(batch); most_batches--)
        digest = visit_batch(&at, digest);
    if (most_batches == 0) shoal_batch_end(batch);
    return digest;
}

static uint64_t walk_further(const visit *from, uint32_t most_batches, uint64_t digest) {
    for (uint32_t index = 1; index < from->self->query_count; index++)
        digest = walk(from, index, most_batches, digest);
    return digest;
}

static bool has_rows(const plan_query *query) {
    for (const plan_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (term->match != SHOAL_MATCH_LOOKUP && term->type < TYPE_FIRST_RESOURCE) return true;
    return false;
}

static uint64_t act_at_no_chunk(const visit *at, uint64_t digest) {
    digest = visit_distant(at, digest);
    maybe_order(at, at->self->scene->known[digest % KNOWN], digest % 4, digest);
    maybe_send(at, at->self->scene->known[digest % KNOWN], digest << 3);
    return digest;
}

static void run_range(const shoal_batch *batch, void *context) {
    actor *self = context;
    const visit at = {self, self->queries, batch, .alone = batch->total_count == 0};
    uint64_t digest = act_at_no_chunk(&at, mix(first_digest(self, batch), batch->first_row));
    for (uint32_t item = 0; item < batch->count; item++)
        visit_slot(&at, batch->first_row + item, digest = visit_distant(&at, mix(digest, item)));
    for (uint32_t item = 0; item <= batch->count; item++)
        count_event(self->scene, EVENT_JOB_SEND,
                    maybe_send(&at, self->scene->known[item], mix(digest, item)));
    if (at.alone) digest = walk_further(&at, UINT32_MAX, digest);
    witness(self, batch, digest);
}

/* Neighbouring rows fall to different ranges, so workers meet in the same words of enabled bits. */
static void scatter_range(const shoal_batch *batch, void *context) {
    enum { STRIDE = 37 }; /* Shares no factor with ROSTER. */
    actor *self = context;
    const visit at = {self, self->queries, batch};
    uint64_t digest = mix(first_digest(self, batch), batch->first_row);
    for (uint32_t item = batch->first_row; item < batch->first_row + batch->count; item++)
        digest = visit_owned(&at, self->scene->roster[item * STRIDE % ROSTER], digest);
    witness(self, batch, digest);
}

/* The system's last act, since the jobs have its access from here on. */
static void submit_jobs(actor *self, const shoal_batch *batch) {
    if (self->job == JOB_NONE) return;
    scene *run = self->scene;
    const uint32_t count = self->job == JOB_SINGLE ? 0 : 1 + (uint32_t)self->journal % 100;
    shoal_job_desc desc = {run_range, self, count, 8};
    if (self->job == JOB_SCATTER) desc = (shoal_job_desc){scatter_range, self, ROSTER, 16};
    const shoal_job first = shoal_batch_submit(batch, &desc);
    if (self->job == JOB_CHAIN)
        shoal_batch_submit(batch, &(shoal_job_desc){run_range, self, .after = &first, 1});
    if (self->job == JOB_AWAITED) EXPECT_OK(run, shoal_batch_wait(batch, first));
    count_event(run, EVENT_JOB_LEFT_RUNNING, self->job != JOB_AWAITED);
}

static void begin(const shoal_batch *batch, void *context) {
    actor *self = context;
    const visit at = {self, self->queries, batch, .alone = true};
    self->journal = act_at_no_chunk(&at, mix(self->journal, first_digest(self, batch)));
}

/* By now all batches must have added to the sum. */
static void end(const shoal_batch *batch, void *context) {
    actor *self = context;
    self->journal = mix(self->journal, self->sum);
    begin(batch, self);
    submit_jobs(self, batch);
}

static uint64_t act_on_world(scene *run, shoal_world *world, uint64_t digest) {
    digest = mix(digest, shoal_world_hash(world));
    shoal_value values[TYPE_COUNT];
    payload storage[TYPE_COUNT];
    const shoal_entity made =
        shoal_create(world, values, values_from(run, digest, values, storage));
    EXPECT_OK(run, shoal_destroy(world, run->known[digest % KNOWN]));
    EXPECT_OK(run, shoal_bulk_add(world, shoal_matching(run->doomed),
                                  value_from(run, optional_type(digest), digest, storage)));
    send_from_world(run, digest);
    switch_in_frame(run, mix(digest, 4));
    run->outside = mix(run->outside, digest);
    count_event(run, EVENT_EXCLUSIVE_RUN, 1);
    return mix(digest, entity_number(made));
}

static bool submits_from_run(const actor *self) {
    return self->once && !self->parallel && !self->bracketed;
}

static void run_actor(const shoal_batch *batch, void *context) {
    actor *self = context;
    scene *run = self->scene;
    const visit at = {self, self->queries, batch, .alone = !self->parallel || self->once};
    uint64_t digest = first_digest(self, batch);
    if (!self->parallel) digest = mix(digest, run->serial_journal);
    if (self->exclusive) digest = act_on_world(run, shoal_batch_world(batch), digest);
    if (self->once) {
        digest = walk_further(&at, UINT32_MAX, act_at_no_chunk(&at, digest));
        if (has_rows(self->queries)) digest = walk(&at, 0, UINT32_MAX, digest);
    } else {
        digest = visit_batch(&at, digest);
        if (digest % 8 == 0) digest = walk_further(&at, 2, digest);
    }
    if (!self->parallel) run->serial_journal = digest;
    witness(self, batch, digest);
    if (submits_from_run(self)) submit_jobs(self, batch);
}

/* A parallel handler gets one array when it is run serially, so nothing may pass from one of its
 * messages to the next. */
static void run_handler(const shoal_batch *batch, void *context) {
    actor *self = context;
    scene *run = self->scene;
    const visit at = {self, self->queries, batch, .alone = !self->parallel};
    for (uint32_t row = 0; row < batch->count; row++) {
        const uint32_t place = batch->first_row + row;
        uint64_t digest = mix(mix(first_digest(self, batch), batch->total_count), place);
        if (at.alone) digest = mix(digest, run->serial_journal);
        if (self->exclusive && place == 0)
            digest = act_on_world(run, shoal_batch_world(batch), digest);
        digest = handle_note(&at, row, digest);
        if (place % 256 == 0) digest = walk_further(&at, 2, digest);
        if (place == 0 && has_rows(self->queries)) digest = walk(&at, 0, 2, digest);
        if (at.alone) run->serial_journal = digest;
        witness(self, batch, digest);
    }
}

static void start(void *context) {
    actor *self = context;
    self->hook_journal = mix(self->hook_journal, self->sum + 1);
}

static void stop(void *context) {
    actor *self = context;
    self->hook_journal = mix(self->hook_journal, self->sum + 2);
    count_event(self->scene, EVENT_STOP, 1);
}

static shoal_query_desc describe(const scene *run, const plan_query *query, payload *team) {
    shoal_query_desc desc = {.order_changed = query->order_changed,
                             .whole_chunks = query->whole_chunks,
                             .first_rows = query->first_rows};
    for (uint32_t i = 0; i < query->term_count; i++) {
        const plan_term *term = &query->terms[i];
        desc.terms[i] =
            (shoal_term){run->components[term->type], term->match, term->access, term->changed};
    }
    if (query->team) desc.filters[0] = value_from(run, TYPE_TEAM, query->team - 1, team);
    if (query->grouped) desc.group_by = run->components[TYPE_TEAM];
    return desc;
}

void actor_install(actor *self) {
    scene *run = self->scene;
    shoal_query_desc queries[MAX_QUERIES];
    payload teams[MAX_QUERIES];
    for (uint32_t i = 0; i < MAX_QUERIES; i++)
        queries[i] = describe(run, &self->queries[i], &teams[i]);
    if (self->sends)
        queries[0].terms[self->queries->term_count] = shoal_sends(run->channels[self->sends]);
    const bool ends = self->bracketed || (self->job && !submits_from_run(self));
    const bool minds_idleness = self->once || self->handles || self->hooked || ends;
    self->handle = shoal_system_create(
        run->world, &(shoal_system_desc){.name = self->name,
                                         .run = self->handles ? run_handler : run_actor,
                                         .context = self,
                                         .query = queries[0],
                                         .further_queries = queries + 1,
                                         .further_query_count = self->query_count - 1,
                                         .place = self->place,
                                         .parallel = self->parallel && !run->setup.all_serial,
                                         .exclusive = self->exclusive,
                                         .once = self->once,
                                         .always_run = self->always_run ||
                                                       (run->setup.all_serial && !minds_idleness),
                                         .begin = self->bracketed ? begin : NULL,
                                         .end = ends ? end : NULL,
                                         .start = self->hooked ? start : NULL,
                                         .stop = self->hooked ? stop : NULL,
                                         .handles = run->channels[self->handles],
                                         .one_at_a_time = self->one_at_a_time});
    EXPECT(run, run->fixture.errors.count == 0);
}
