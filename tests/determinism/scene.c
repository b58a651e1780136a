#include "scene.h"

#include "support/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void scene_describe(uint64_t seed, setup how) {
    fprintf(stderr, "with %" PRIu32 " worker(s), host pool kind %d, detour %d%s%s%s%s%s\n",
            how.workers, (int)how.host, (int)how.detour, how.no_fusion ? ", unfused" : "",
            how.checks ? ", checks on" : "", how.profiled ? ", profiled" : "",
            how.watched ? ", watched" : "", how.all_serial ? ", all systems serial" : "");
    fprintf(stderr, "replay with SHOAL_DETERMINISM_SEED=%" PRIu64 "\n", seed);
}

static void print_replay(const void *context) {
    const scene *run = context;
    if (run->fixture.errors.count) fprintf(stderr, "%s\n", run->fixture.errors.message);
    fprintf(stderr, "in frame %" PRIu32 ", ", run->frame);
    scene_describe(run->seed, run->setup);
}

void scene_fail(const scene *run, const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    print_replay(run);
    _Exit(EXIT_FAILURE);
}

void open_world(scene *run) {
    const setup how = run->setup;
    const shoal_world_desc desc = {.workers = how.workers,
                                   .inline_nanoseconds = 1,
                                   .max_ticks = 2,
                                   .no_fusion = how.no_fusion,
                                   .checks = how.checks};
    float_mode_reset();
    run->world = fixture_open(&run->fixture, (FixtureOptions){desc, how.host, .bare = true});
    float_mode_change(run->seed);
    if (how.profiled) EXPECT_OK(run, shoal_profile_set_level(run->world, SHOAL_PROFILE_SPANS));
    register_scene_types(run);
}

static void count_report(const shoal_watch_event *report, void *run) {
    count_event(run, EVENT_WATCH_REPORT, report->system != NULL);
}

static void add_watches(scene *run) {
    for (type_index type = 0; type < TYPE_FIRST_RESOURCE; type++) {
        const shoal_watch_desc desc = {run->known[type], run->components[type], count_report, run};
        EXPECT(run, shoal_watch_create(run->world, &desc).generation);
    }
}

static void set_up(scene *run) {
    open_world(run);
    run->population = 200U << roll(&run->dice, 4);
    build_prefab(run);
    populate(run);
    run->cast_dice = run->dice;
    cast_invent(run);
    if (run->setup.watched) add_watches(run);
}

void update_world(scene *run) {
    EXPECT_OK(run, shoal_world_update(run->world, (float)roll(&run->dice, 40) / 1000));
    EXPECT_OK(run, shoal_world_validate(run->world));
    EXPECT(run, run->fixture.errors.count == 0);
}

uint64_t saved_hash(scene *run) {
    shoal_bytes bytes = {0};
    EXPECT_OK(run, shoal_snapshot_save(run->world, &(shoal_save_desc){.bytes = &bytes}));
    const uint64_t hash = XXH64(bytes.data, bytes.size, 0);
    shoal_bytes_free(&bytes);
    return hash;
}

static void run_frame(scene *run) {
    update_world(run);
    run->outcome.hashes[run->frame] = mix(shoal_world_hash(run->world), run->heard);
    for (uint32_t i = 0; i < run->actor_count; i++) {
        const actor *self = &run->actors[i];
        run->outcome.witnessed[run->frame][i] = mix(mix(self->salt, self->journal), self->sum);
        run->outcome.hooks[run->frame][i] = self->hook_journal;
    }
}

static void count_totals(scene *run) {
    shoal_world_info info;
    EXPECT_OK(run, shoal_inspect_world(run->world, &info));
    count_event(run, EVENT_COMMAND_PLAYED, info.commands_played);
    count_event(run, EVENT_COMMAND_SKIPPED, info.commands_skipped);
    shoal_system_info systems[MAX_SCHEDULED];
    const uint32_t count = shoal_inspect_systems(run->world, systems, LENGTH(systems));
    EXPECT(run, count <= LENGTH(systems));
    for (uint32_t i = 0; i < count; i++)
        count_event(run, EVENT_FUSED_SYSTEM, systems[i].fused && systems[i].runs);
}

outcome scene_run(uint64_t seed, setup how) {
    scene *run = malloc(sizeof *run);
    assert_non_null(run);
    *run = (scene){seed, how, .dice = {seed}};
    replay_on_crash(print_replay, run);
    set_up(run);
    for (; run->frame < FRAMES; run->frame++) {
        take_detour(run);
        run_frame(run);
        interlude(run);
    }
    run->outcome.saved = saved_hash(run);
    count_totals(run);
    fixture_close(&run->fixture);
    EXPECT(run, run->memos == 0);
    float_mode_reset();
    replay_on_crash(NULL, NULL);
    const outcome result = run->outcome;
    free(run);
    return result;
}
