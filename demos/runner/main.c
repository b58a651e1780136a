/* shoal-runner: joins the keys, the simulation and the picture. */
#include "models/models.h"
#include "view.h"
#include "viewer/viewer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { CHECKPOINTS_PER_TAP = 25 };

typedef struct {
    Runner runner;
    Scoreboard board;
    Controls controls;    /* Gathered since the last frame. */
    uint32_t rewinds_due; /* One is taken in place of each frame. */
    bool autopilot, log;
    char logged[64];
} Program;

static bool configure(demo_run *run, shoal_world_desc *world) {
    (void)run;
    world->checkpoints = RUNNER_CHECKPOINTS;
    return true;
}

static bool setup(demo_run *run) {
    Program *program = run->state;
    runner_setup(&program->runner, run->world, program->autopilot || run->options.headless);
    scoreboard_subscribe(&program->board, &program->runner);
    view_setup(&run->picture);
    return models_create(run);
}

static bool populate(demo_run *run) {
    Program *program = run->state;
    runner_populate(&program->runner, run->options.seed);
    return true;
}

static bool loaded(demo_run *run) {
    Program *program = run->state;
    if (!shoal_alive(run->world, runner_player(&program->runner)))
        return demo_fail(run, "%s is not a saved run: it has no player", run->options.load);
    runner_publish(&program->runner);
    return true;
}

static bool control(demo_run *run) {
    Program *program = run->state;
    Controls *controls = &program->controls;
    const bool *pressed = run->input.pressed;
    controls->steer +=
        (pressed[DEMO_KEY_RIGHT] || pressed['d']) - (pressed[DEMO_KEY_LEFT] || pressed['a']);
    controls->jump |= pressed[DEMO_KEY_UP] || pressed['w'] || pressed[' '];
    controls->dive |= pressed[DEMO_KEY_DOWN] || pressed['s'];
    controls->start |= pressed[DEMO_KEY_ENTER];
    if (pressed['r']) program->rewinds_due = CHECKPOINTS_PER_TAP;
    return true;
}

static void log_changes(Program *program) {
    static const char *const phases[] = {"ready", "running", "over"};
    static const char *const lanes[] = {"left", "middle", "right"};
    const Runner *runner = &program->runner;
    const Game *game = runner_game(runner);
    const Player *player =
        SHOAL_GET(runner->world, Player, runner_player(runner), runner->types.player);
    char state[sizeof program->logged];
    snprintf(state, sizeof state, "run %" PRIu32 " %s, %s lane%s", game->runs,
             program->rewinds_due ? "rewinding" : phases[game->phase], lanes[player->lane + 1],
             player->climb > 0 ? ", jumping" : "");
    if (strcmp(state, program->logged) == 0) return;
    memcpy(program->logged, state, sizeof state);
    printf("%s, score %" PRIu64 "\n", state, program->board.score.points);
    fflush(stdout);
}

static bool step(demo_run *run) {
    Program *program = run->state;
    if (program->rewinds_due > 0) {
        runner_rewind(&program->runner);
        if (program->rewinds_due > 1 || !run->input.held['r']) program->rewinds_due--;
    } else {
        runner_step(&program->runner, program->controls);
    }
    program->controls = (Controls){0};
    if (program->log) log_changes(program);
    return true;
}

static bool view(demo_run *run) {
    const Program *program = run->state;
    view_update(run, &program->runner, &program->board, program->rewinds_due > 0);
    return true;
}

static bool report(demo_run *run) {
    const Program *program = run->state;
    const ScoreChanged *score = &program->board.score;
    printf("runs: %" PRIu32 "\nmetres: %" PRIu64 "\ncoins: %" PRIu32 "\nscore: %" PRIu64 "\n",
           runner_game(&program->runner)->runs, score->metres, score->coins, score->points);
    return true;
}

int main(int count, char **arguments) {
    static Program program;
    const demo_desc desc = {
        .name = "shoal-runner",
        .summary = "An endless runner: dodge, jump, collect, and rewind your mistakes.",
        .keys = "left/right lanes   space jump   down dive   R rewind   enter start",
        .state = &program,
        .options = {{.name = "autopilot",
                     .help = "let the autopilot play, as it does when headless",
                     .flag = &program.autopilot},
                    {.name = "log",
                     .help = "print a line for each start, move, crash and rewind",
                     .flag = &program.log}},
        .configure = configure,
        .setup = setup,
        .populate = populate,
        .loaded = loaded,
        .control = control,
        .step = step,
        .view = view,
        .report = report,
    };
    return viewer_main(&desc, count, arguments);
}
