/* Runs a scenario again and again, refusing each of its allocations in turn: that one alone, and
 * all from there on; on one worker, and on three. */
#ifndef TESTS_FAILURE_SWEEP_H
#define TESTS_FAILURE_SWEEP_H

#include "support/shorthand.h"

/* One run of a scenario. Memory runs short only within its steps. */
typedef struct Trial Trial;

typedef void Scenario(Trial *trial, shoal_world *world);

/* Each run starts from the common types, and ends with a valid world and no leak. */
void sweep(Scenario *scenario);

/* For a call that is all or nothing. It succeeds in silence, or reports that memory ran out and
 * leaves the hash and the snapshot as they were; then memory comes back and it is repeated. Either
 * way the hash must then be that of a run that lacked nothing. `succeeded` is the call, as a
 * condition. */
#define STEP_THAT(succeeded)                                                   \
    for (step_begin(trial, #succeeded); !step_end(trial, (succeeded) != 0);) { \
    }
#define STEP(call) STEP_THAT(step_status(trial, call))

/* As STEP, for a module's call that walks or refilters a query before it can fail. That moves
 * change stamps, which a snapshot holds, so only hashes are compared. */
#define WALKING_STEP(call) STEP_THAT(walking_step_status(trial, call))

/* For a call that keeps what it has done, and does the rest when it is repeated. */
#define RESUMED_STEP(call)                                            \
    for (step_begin(trial, #call); !resumed_step_end(trial, call);) { \
    }

/* For a call that may get part of the way, such as a frame. Gives its status, which must agree with
 * what was reported. Hashes are no longer compared once it has failed. */
#define PARTIAL_STEP(call) (step_begin(trial, #call), partial_step_end(trial, call))

void step_begin(Trial *trial, const char *text);
bool step_status(Trial *trial, shoal_status status);
bool walking_step_status(Trial *trial, shoal_status status);
bool step_end(Trial *trial, bool succeeded);
bool resumed_step_end(Trial *trial, shoal_status status);
shoal_status partial_step_end(Trial *trial, shoal_status status);

#define SWEEP(name)                                                \
    static void name##_scenario(Trial *trial, shoal_world *world); \
    static void name(void **state) {                               \
        (void)state;                                               \
        sweep(name##_scenario);                                    \
    }                                                              \
    static void name##_scenario(Trial *trial, shoal_world *world)

#endif
