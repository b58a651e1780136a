/* Rewinding. Only running time is recorded, so a crash can be undone however long ago it was. */
#include "parts.h"

void history_record(Runner *runner) {
    History *history = &runner->history;
    if (runner_game(runner)->phase != PHASE_RUNNING) return;
    if (history->count == 0 || history->frames_since == FRAMES_PER_CHECKPOINT) {
        /* The world drops its oldest checkpoint just as the ring does. */
        history->newest = (history->newest + 1) % RUNNER_CHECKPOINTS;
        history->checkpoints[history->newest] = shoal_checkpoint_create(runner->world);
        if (history->count < RUNNER_CHECKPOINTS) history->count++;
        history->frames_since = 0;
    }
    history->frames_since++;
}

bool runner_rewind(Runner *runner) {
    History *history = &runner->history;
    if (history->frames_since == 0) {
        if (history->count <= 1) return false;
        shoal_checkpoint_destroy(runner->world, history->checkpoints[history->newest]);
        history->newest = (history->newest + RUNNER_CHECKPOINTS - 1) % RUNNER_CHECKPOINTS;
        history->count--;
    }
    history->frames_since = 0;
    if (shoal_checkpoint_restore(runner->world, history->checkpoints[history->newest]) != SHOAL_OK)
        return false;
    runner_publish(runner);
    return true;
}
