#include "sweep.h"

#include "model/random.h"

enum { MOST_STEPS = 64, SEVERAL_WORKERS = 3 };

/* What each step does in a run that lacks nothing. */
typedef struct Course {
    uint64_t before[MOST_STEPS], after[MOST_STEPS], end;
    uint64_t saved_before[MOST_STEPS]; /* Hashes of snapshots. */
    uint32_t step_count;
} Course;

struct Trial {
    Fixture fixture;
    Course *course;
    uint32_t workers;
    bool once, is_rehearsal, diverged;
    bool walks; /* The step under way is a WALKING_STEP. */
    uint32_t starved_step, step;
    size_t granted;
    const char *text;
};

static void expect(const Trial *trial, bool holds, const char *what) {
    if (holds) return;
    fail_msg("%s: %s, with %u workers and allocation %zu of step %u refused %s. Last report: %s",
             trial->text, what, trial->workers, trial->granted, trial->starved_step,
             trial->once ? "alone" : "and all after it", trial->fixture.errors.message);
}

static uint64_t saved_hash(const Trial *trial) {
    shoal_bytes bytes = {0};
    assert_ok(shoal_snapshot_save(trial->fixture.world, &(shoal_save_desc){.bytes = &bytes}));
    const uint64_t hash = XXH64(bytes.data, bytes.size, 0);
    shoal_bytes_free(&bytes);
    return hash;
}

void step_begin(Trial *trial, const char *text) {
    trial->text = text;
    trial->walks = false;
    assert_true(trial->step < MOST_STEPS);
    if (trial->is_rehearsal) {
        trial->course->before[trial->step] = shoal_world_hash(trial->fixture.world);
        trial->course->saved_before[trial->step] = saved_hash(trial);
    } else if (trial->step == trial->starved_step) {
        (trial->once ? test_allocator_fail_once
                     : test_allocator_fail_after)(&trial->fixture.allocator, trial->granted);
    }
}

bool walking_step_status(Trial *trial, shoal_status status) {
    trial->walks = true;
    return step_status(trial, status);
}

bool step_status(Trial *trial, shoal_status status) {
    expect(trial, status == SHOAL_OK || status == SHOAL_ERROR_OUT_OF_MEMORY, "another status");
    return status == SHOAL_OK;
}

/* Brings memory back, and returns the number of reports. */
static uint32_t check_outcome(Trial *trial, bool succeeded) {
    Fixture *fixture = &trial->fixture;
    const bool was_starved = fixture->allocator.failing;
    test_allocator_recover(&fixture->allocator);
    const shoal_status reported = fixture->errors.count ? fixture->errors.status : SHOAL_OK;
    const uint32_t reports = error_log_take(&fixture->errors);
    expect(trial, succeeded || was_starved, "it failed with memory to spare");
    expect(trial, reported == (succeeded ? SHOAL_OK : SHOAL_ERROR_OUT_OF_MEMORY),
           "the result and the report disagree");
    if (was_starved) expect(trial, shoal_world_validate(fixture->world) == SHOAL_OK, "corrupt");
    return reports;
}

static void check_hash(const Trial *trial, uint64_t expected, const char *what) {
    if (!trial->diverged) expect(trial, shoal_world_hash(trial->fixture.world) == expected, what);
}

static void advance(Trial *trial) {
    uint64_t *after = &trial->course->after[trial->step];
    if (trial->is_rehearsal) *after = shoal_world_hash(trial->fixture.world);
    if (trial->step++ == trial->starved_step)
        check_hash(trial, *after, "it ended in another state");
}

bool step_end(Trial *trial, bool succeeded) {
    expect(trial, check_outcome(trial, succeeded) <= 1, "it reported more than once");
    if (succeeded) {
        advance(trial);
    } else {
        check_hash(trial, trial->course->before[trial->step], "it failed but changed the world");
        expect(trial,
               trial->diverged || trial->walks ||
                   saved_hash(trial) == trial->course->saved_before[trial->step],
               "it failed but changed the snapshot");
    }
    return succeeded;
}

bool resumed_step_end(Trial *trial, shoal_status status) {
    check_outcome(trial, step_status(trial, status));
    if (status == SHOAL_OK) advance(trial);
    return status == SHOAL_OK;
}

shoal_status partial_step_end(Trial *trial, shoal_status status) {
    check_outcome(trial, step_status(trial, status));
    trial->diverged |= status != SHOAL_OK;
    advance(trial);
    return status;
}

/* Whether any allocation was refused. */
static bool run_trial(Scenario *scenario, Trial trial) {
    const FixtureOptions options = {.world = {.workers = trial.workers, .inline_nanoseconds = 1}};
    scenario(&trial, fixture_open(&trial.fixture, options));
    trial.text = "the scenario";
    if (trial.is_rehearsal) {
        trial.course->end = shoal_world_hash(trial.fixture.world);
        trial.course->step_count = trial.step;
    }
    check_hash(&trial, trial.course->end, "it ended in another state");
    fixture_close(&trial.fixture);
    return trial.fixture.allocator.refusals != 0;
}

static void sweep_steps(Scenario *scenario, Trial plan) {
    size_t starved_runs = 0;
    for (plan.starved_step = 0; plan.starved_step < plan.course->step_count; plan.starved_step++) {
        for (plan.granted = 0, plan.once = true; run_trial(scenario, plan); starved_runs++) {
            plan.once = !plan.once;
            plan.granted += plan.once;
        }
    }
    assert_true(starved_runs > 0);
}

void sweep(Scenario *scenario) {
    Course course = {0};
    run_trial(scenario,
              (Trial){.course = &course, .is_rehearsal = true, .starved_step = MOST_STEPS});
    sweep_steps(scenario, (Trial){.course = &course, .workers = 1});
    sweep_steps(scenario, (Trial){.course = &course, .workers = SEVERAL_WORKERS});
}
