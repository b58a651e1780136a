/* Two worlds make the same random calls. One is treated gently, and the other must end each call
 * the same. SHOAL_CALLS_SEED runs that seed alone; SHOAL_CALLS_SEEDS sets how many are run. */
#include "player.h"
#include "support/replay.h"

#include <inttypes.h>
#include <stdio.h>

/* A few small lists keep the capacity that they grew to. No slab or page of ids fits in this. */
enum { SPARE_BYTES = 512 };

typedef enum Hardship {
    BORROWING,
    STARVING,
    WEIGHING /* Starving, with a trim around each failure, since spare room may be kept. */
} Hardship;

typedef struct Match {
    uint64_t seed;
    Hardship hardship;
    uint32_t step, failures;
    const Call *call;
    Player gentle, tried;
} Match;

/* All of a world that can be seen from outside. */
typedef struct Portrait {
    uint64_t hash, saved, heard;
    uint32_t matches;
} Portrait;

static void print_replay(const void *context) {
    const Match *match = context;
    fprintf(stderr, "%s\nin %s, at step %" PRIu32 "; replay with SHOAL_CALLS_SEED=%" PRIu64 "\n",
            match->tried.fixture.errors.message, match->call->name, match->step, match->seed);
}

static void expect(const Match *match, bool holds, const char *what) {
    if (holds) return;
    print_replay(match);
    fail_msg("expected %s", what);
}
#define EXPECT(match, condition) expect(match, condition, #condition)

static Portrait portray(Player *player, bool saves) {
    Portrait now = {shoal_world_hash(player->world), .heard = player->heard};
    uint32_t count;
    const void *waiting = waiting_messages(player->world, player->types[ROLE_MESSAGE], &count);
    if (count) now.heard = XXH64(waiting, count * sizeof(Item), now.heard);
    now.matches = shoal_query_count(player->world, player->query);
    if (!saves) return now;
    shoal_bytes bytes = {0};
    assert_ok(shoal_snapshot_save(player->world, &(shoal_save_desc){.bytes = &bytes}));
    now.saved = XXH64(bytes.data, bytes.size, 0);
    shoal_bytes_free(&bytes);
    return now;
}

static void expect_likeness(Match *match, Portrait expected, const char *when) {
    const Portrait got = portray(&match->tried, expected.saved);
    const char *part = got.hash != expected.hash         ? "hash"
                       : got.saved != expected.saved     ? "snapshot"
                       : got.heard != expected.heard     ? "series of messages"
                       : got.matches != expected.matches ? "query's count"
                                                         : NULL;
    if (!part) return;
    print_replay(match);
    fail_msg("another %s %s", part, when);
}

static shoal_status make_call(Match *match, Player *player) {
    player->dice = (dice){match->seed << 32 | match->step};
    const shoal_entity entity = pick_entity(player, ROLE_CELL);
    if (!entity.generation) match->call = calls;
    return match->call->make(player, entity);
}

/* Looking at a world may take room too, so it is looked at before each weighing. */
static size_t trimmed_bytes(Player *player) {
    portray(player, true);
    assert_ok(shoal_world_trim(player->world));
    return world_info(player->world).bytes;
}

/* Refuses each allocation in turn, alone or with all after it, until the call gets through. */
static void starve(Match *match) {
    Player *player = &match->tried;
    const bool weighs = match->hardship == WEIGHING;
    if (weighs) trimmed_bytes(&match->gentle);
    const size_t bytes = weighs ? trimmed_bytes(player) : 0;
    Portrait before = {0};
    for (size_t granted = 0;; granted++) {
        (match->step % 2 ? test_allocator_fail_once
                         : test_allocator_fail_after)(&player->fixture.allocator, granted);
        const shoal_status status = make_call(match, player);
        test_allocator_recover(&player->fixture.allocator);
        if (status == SHOAL_OK) return;
        match->failures++;
        EXPECT(match, status == SHOAL_ERROR_OUT_OF_MEMORY);
        EXPECT(match, error_log_take(&player->fixture.errors) == 1);
        EXPECT(match, shoal_world_validate(player->world) == SHOAL_OK);
        /* The gentle world has yet to make the call. */
        if (!before.hash) before = portray(&match->gentle, true);
        expect_likeness(match, before, "after a failure");
        if (!weighs || trimmed_bytes(player) <= bytes + SPARE_BYTES) continue;
        print_replay(match);
        fail_msg("%zu bytes before a failure, and %zu after", bytes, trimmed_bytes(player));
    }
}

static const Call *choose_call(dice *source) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < call_count; i++) total += calls[i].weight;
    const Call *call = calls;
    for (uint32_t rest = roll(source, total); rest >= call->weight; call++) rest -= call->weight;
    return call;
}

static void play_match(Match *match, uint32_t steps) {
    dice source = {match->seed};
    player_open(&match->gentle, false);
    player_open(&match->tried, match->hardship == BORROWING);
    for (match->step = 1; match->step <= steps; match->step++) {
        match->call = choose_call(&source);
        if (match->hardship != BORROWING && match->call->is_atomic)
            starve(match);
        else
            EXPECT(match, make_call(match, &match->tried) == SHOAL_OK);
        EXPECT(match, make_call(match, &match->gentle) == SHOAL_OK);
        EXPECT(match, match->tried.fixture.errors.count == 0);
        expect_likeness(match, portray(&match->gentle, match->step % 16 == 0), "after the call");
    }
    player_close(&match->gentle);
    player_close(&match->tried);
}

/* Returns how many calls failed. */
static uint32_t play_matches(Hardship hardship, uint64_t seeds, uint32_t steps) {
    static Match match;
    match = (Match){1, hardship, .call = calls};
    if (replay_setting("SHOAL_CALLS_SEED", UINT32_MAX, &match.seed) || SLOWED_BY_SANITIZER)
        seeds = 1;
    replay_setting("SHOAL_CALLS_SEEDS", UINT32_MAX, &seeds);
    replay_on_crash(print_replay, &match);
    for (; seeds > 0; seeds--, match.seed++) play_match(&match, steps);
    replay_on_crash(NULL, NULL);
    return match.failures;
}

static void a_value_in_the_world_does_what_a_copy_of_it_does(void **state) {
    (void)state;
    play_matches(BORROWING, 6, 400);
}

static void a_failed_call_leaves_no_trace_in_hash_or_snapshot(void **state) {
    (void)state;
    assert_true(play_matches(STARVING, 6, 150) > 0);
}

static void a_failed_call_keeps_only_spare_room_after_a_trim(void **state) {
    (void)state;
    assert_true(play_matches(WEIGHING, 2, 120) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_in_the_world_does_what_a_copy_of_it_does),
        cmocka_unit_test(a_failed_call_leaves_no_trace_in_hash_or_snapshot),
        cmocka_unit_test(a_failed_call_keeps_only_spare_room_after_a_trim)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
