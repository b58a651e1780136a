/* An operation that sends numbered messages by every route, to takers of every kind. */
#include "operations.h"
#include "support/shorthand.h"

#include <stdlib.h>

/* In the order in which their messages must arrive. */
typedef enum route { ROUTE_WORLD, ROUTE_ROWS, ROUTE_JOB, ROUTE_OUTSIDE, ROUTE_ECHO, ROUTES } route;

typedef struct note {
    uint32_t route, number;
} note;

enum { HANDLERS = 3, LONGEST_BURST = 400, MAX_NOTES = MAX_POPULATION + ROUTES * LONGEST_BURST };

typedef struct taker {
    struct exchange *talk;
    bool one_at_a_time, echoes;
    uint32_t earlier, count; /* before this array, and with it; the count is atomic */
    note notes[MAX_NOTES];
} taker;

typedef struct exchange {
    model *run;
    uint32_t counts[ROUTES];
    bool done[ROUTES]; /* delivered by an earlier update */
    uint32_t row_term, system_count, taker_count;
    shoal_system systems[2 + HANDLERS];
    taker takers[HANDLERS + 1];
} exchange;

static void send_range(exchange *talk, const shoal_batch *batch, route way, uint32_t count) {
    for (uint32_t i = 0; i < count && !talk->done[way]; i++) {
        if (SHOAL_SEND(batch, note, way == ROUTE_ROWS ? talk->row_term : 0, way,
                       batch->first_row + i) != SHOAL_OK)
            return;
    }
}

static void send_for_rows(const shoal_batch *batch, void *context) {
    send_range(context, batch, ROUTE_ROWS, matching_rows(batch));
}

static void send_for_items(const shoal_batch *batch, void *context) {
    send_range(context, batch, ROUTE_JOB, batch->count);
}

static void send_in_job(const shoal_batch *batch, void *context) {
    const exchange *talk = context;
    shoal_batch_submit(batch, &(shoal_job_desc){send_for_items, context, talk->counts[ROUTE_JOB]});
}

static void take(taker *self, const note *notes, uint32_t first, uint32_t count) {
    EXPECT(self->talk->run, notes && count > 0 && self->earlier + first + count <= MAX_NOTES);
    for (uint32_t i = 0; i < count; i++) self->notes[self->earlier + first + i] = notes[i];
    __atomic_fetch_add(&self->count, count, __ATOMIC_RELAXED);
}

/* It echoes before it takes, so the array must outlast sends of its own type. */
static void handle(const shoal_batch *batch, void *context) {
    taker *self = context;
    const note *notes = SHOAL_MESSAGES(batch, note);
    EXPECT(self->talk->run, !self->one_at_a_time || batch->count == 1);
    for (uint32_t i = 0; self->echoes && i < batch->count; i++)
        if (notes[i].route == ROUTE_WORLD)
            EXPECT(self->talk->run,
                   SHOAL_SEND(batch, note, 0, ROUTE_ECHO, notes[i].number) == SHOAL_OK);
    take(self, notes, batch->first_row, batch->count);
}

static void end_array(const shoal_batch *batch, void *context) {
    (void)batch;
    taker *self = context;
    self->earlier = self->count;
}

static void hear(const void *messages, uint32_t count, void *context) {
    take(context, messages, 0, count);
    end_array(NULL, context);
}

static void add_system(exchange *talk, shoal_system_desc desc) {
    static const char *const names[LENGTH(talk->systems)] = {"a", "b", "c", "d", "e"};
    desc.name = names[talk->system_count];
    talk->systems[talk->system_count++] = system_create(talk->run, desc, SHOAL_OK);
}

static uint32_t choose_burst(model *run) {
    return roll(&run->dice, one_in(&run->dice, 4) ? LONGEST_BURST : 6);
}

static void add_senders(exchange *talk) {
    model *run = talk->run;
    const model_query *query = random_query(run);
    if (query_suits_system(query)) {
        value_bytes storage[QUERY_FILTERS];
        shoal_system_desc desc = row_system(run, query, storage);
        desc.run = send_for_rows;
        desc.context = talk;
        talk->row_term = query->term_count;
        desc.query.terms[talk->row_term] = shoal_sends(run->note);
        add_system(talk, desc);
        query_collect(run, query);
        talk->counts[ROUTE_ROWS] = run->target_count;
    }
    talk->counts[ROUTE_JOB] = choose_burst(run);
    add_system(talk, (shoal_system_desc){.run = send_in_job,
                                         .context = talk,
                                         .query.terms = {shoal_sends(run->note)}});
}

static taker *add_taker(exchange *talk) {
    talk->takers[talk->taker_count].talk = talk;
    return &talk->takers[talk->taker_count++];
}

/* Starved, none echoes: a handler that loses its sends does not run again. */
static void add_handlers(exchange *talk) {
    model *run = talk->run;
    for (uint32_t n = roll(&run->dice, HANDLERS + 1); n > 0; n--) {
        taker *self = add_taker(talk);
        const uint32_t kind = roll(&run->dice, 3);
        self->one_at_a_time = one_in(&run->dice, 3);
        self->echoes = !run->options.starve && !talk->counts[ROUTE_ECHO] && one_in(&run->dice, 2);
        if (self->echoes) talk->counts[ROUTE_ECHO] = talk->counts[ROUTE_WORLD];
        add_system(talk, (shoal_system_desc){.run = handle,
                                             .context = self,
                                             .query.terms = {shoal_sends(run->note)},
                                             .parallel = kind == 0,
                                             .exclusive = kind == 1,
                                             .end = end_array,
                                             .handles = run->note,
                                             .one_at_a_time = self->one_at_a_time});
    }
}

/* The sender goes first, yet its messages must follow the world's. */
static void send_before_the_frame(exchange *talk) {
    model *run = talk->run;
    shoal_world *world = run->real.world;
    shoal_sender *sender;
    ATTEMPT(run, SHOAL_OK,
            (sender = shoal_sender_create(world, run->note), attempt_status(run, sender)));
    for (note next = {ROUTE_OUTSIDE}; next.number < talk->counts[ROUTE_OUTSIDE]; next.number++)
        ATTEMPT(run, SHOAL_OK, shoal_sender_send(sender, &next, 1, sizeof next));
    ATTEMPT(run, SHOAL_OK, shoal_sender_destroy(world, sender));
    for (note next = {ROUTE_WORLD}; next.number < talk->counts[ROUTE_WORLD]; next.number++)
        ATTEMPT(run, SHOAL_OK, shoal_send(world, SHOAL_VALUE_AT(run->note, &next)));
}

/* Starved, a system may lose all that it sent, and then sends again. What waits is not lost. */
static void update_until_done(exchange *talk, const taker *subscriber) {
    model *run = talk->run;
    shoal_status status;
    for (;;) {
        attempt_begin(run);
        status = shoal_world_update(run->real.world, 0);
        if (!attempt_fell_short(run, status)) break;
        deliver_messages(run, &run->real);
        for (uint32_t i = 0; i < subscriber->count; i++)
            talk->done[subscriber->notes[i].route % ROUTES] = true;
    }
    EXPECT_OF(run, shoal_status_name(status), status == SHOAL_OK);
}

static void compare_taker(const taker *self) {
    model *run = self->talk->run;
    uint32_t next[ROUTES] = {0};
    for (const note *got = self->notes; got < self->notes + self->count; got++) {
        EXPECT(run, got->route < ROUTES && got->number == next[got->route]++);
        EXPECT(run, run->options.starve || got == self->notes || got[-1].route <= got->route);
    }
    for (route way = 0; way < ROUTES; way++) EXPECT(run, next[way] == self->talk->counts[way]);
}

void exchange_messages(model *run) {
    shoal_world *world = run->real.world;
    exchange *talk = calloc(1, sizeof *talk);
    EXPECT(run, talk);
    talk->run = run;
    talk->counts[ROUTE_WORLD] = choose_burst(run) / (run->options.starve ? 4 : 1);
    talk->counts[ROUTE_OUTSIDE] = choose_burst(run) / (run->options.starve ? 4 : 1);
    ATTEMPT(run, SHOAL_OK,
            (run->note = SHOAL_COMPONENT(world, note, .kind = SHOAL_MESSAGE),
             attempt_status(run, !run->real.fixture.errors.count)));
    add_senders(talk);
    add_handlers(talk);
    taker *subscriber = add_taker(talk);
    shoal_subscription subscription;
    ATTEMPT(run, SHOAL_OK,
            (subscription = shoal_subscribe(world, run->note, hear, subscriber),
             attempt_status(run, subscription.generation)));
    send_before_the_frame(talk);
    update_until_done(talk, subscriber);
    for (uint32_t i = 0; i < talk->taker_count; i++) compare_taker(&talk->takers[i]);

    EXPECT(run, shoal_unsubscribe(world, subscription) == SHOAL_OK);
    for (uint32_t i = 0; i < talk->system_count; i++)
        EXPECT(run, shoal_system_destroy(world, talk->systems[i]) == SHOAL_OK);
    free(talk);
}
