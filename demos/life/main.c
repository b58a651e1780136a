/* shoal-life: plays a pattern file and prints what came of it. */
#include "files.h"
#include "options.h"
#include "terminal.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { EXIT_USAGE = 2, EXIT_INTERRUPTED = 128 + SIGINT };

static const double frame_seconds = 1.0 / 60;
static const double progress_seconds = 0.25;

static volatile sig_atomic_t interrupted;

typedef struct run {
    const life_options *options;
    life_state state;
    life_board *board;
    uint32_t generation;
    double stepping_seconds;
    life_error error;
} run;

static void interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool is_over(const run *self) {
    return interrupted || self->generation == self->options->generations;
}

static bool step(run *self) {
    const double start = now();
    if (!life_board_step(self->board, &self->error)) return false;
    self->stepping_seconds += now() - start;
    self->generation++;
    return true;
}

static bool play_headless(run *self) {
    const bool show_progress = life_terminal_available(stderr);
    const uint32_t total = self->options->generations;
    double shown_at = 0;
    bool stepped = true;
    while (stepped && !is_over(self)) {
        stepped = step(self);
        if (!show_progress || self->stepping_seconds < shown_at + progress_seconds) continue;
        shown_at = self->stepping_seconds;
        fprintf(stderr, "\rgeneration %u of %u, %.0f s left\033[K", self->generation, total,
                shown_at / self->generation * (total - self->generation));
    }
    if (shown_at > 0) fputs("\r\033[K", stderr);
    return stepped;
}

static bool play_frames(run *self, life_terminal *terminal) {
    for (;;) {
        const double start = now();
        if (!life_board_report_changes(self->board, life_terminal_draw_tile, terminal,
                                       &self->error))
            return false;
        life_terminal_present(terminal, self->generation);
        if (is_over(self)) return true;
        if (!step(self)) return false;
        const double spare = frame_seconds - (now() - start);
        if (spare > 0) nanosleep(&(struct timespec){.tv_nsec = (long)(spare * 1e9)}, NULL);
    }
}

static bool play(run *self) {
    signal(SIGINT, interrupt);
    if (self->options->headless || !life_terminal_available(stdout)) return play_headless(self);
    life_terminal terminal;
    if (!life_terminal_open(&terminal, stdout, self->state.grid.size, &self->error)) return false;
    const bool played = play_frames(self, &terminal);
    life_terminal_close(&terminal);
    return played;
}

static bool print_summary(run *self) {
    life_summary summary;
    if (!life_board_summarise(self->board, &summary, &self->error)) return false;
    printf("rule: %s\n", life_rule_format(self->state.rule).text);
    printf("size: %ux%u\n", self->state.grid.size.width, self->state.grid.size.height);
    printf("wrap: %s\n", self->state.wrap ? "yes" : "no");
    printf("tile: %u\n", self->options->board.tile);
    printf("workers: %u\n", summary.workers);
    printf("generations: %u\n", self->generation);
    printf("population: %" PRIu64 "\n", summary.population);
    printf("hash: %016" PRIx64 "\n", summary.hash);
    printf("entities: %" PRIu64 "\n", summary.entities);
    printf("chunks: %" PRIu64 "\n", summary.chunks);
    printf("bytes_per_entity: %.1f\n", (double)summary.bytes / (double)summary.entities);
    printf("ms_per_frame: %.4f\n",
           self->generation ? self->stepping_seconds * 1e3 / self->generation : 0);
    return fflush(stdout) == 0 ||
           LIFE_FAIL(&self->error, "cannot print the summary: %s", strerror(errno));
}

static bool load_play_and_save(run *self) {
    const life_options *options = self->options;
    life_error *error = &self->error;
    if (!life_file_load(options->file, options->bounds, &self->state, error)) return false;
    if (options->out && !life_file_check_writable(options->out, error)) return false;
    self->board = life_board_create(&self->state, options->board, error);
    if (!self->board || !play(self)) return false;
    const bool saved = !options->out || (life_board_read(self->board, &self->state, error) &&
                                         life_file_save(options->out, &self->state, error));
    /* A run that could not be saved still has its figures printed. */
    return print_summary(self) && saved;
}

static int refuse(const life_error *error, int status) {
    fprintf(stderr, "shoal-life: %s\n", error->text);
    return status;
}

int main(int count, char **arguments) {
    life_options options;
    run self = {.options = &options};
    if (!life_options_parse(&options, count, (const char **)arguments, &self.error))
        return refuse(&self.error, EXIT_USAGE);
    /* A terminal is buffered by line, which would tear a frame into many writes. */
    static char frame_buffer[1 << 16];
    setvbuf(stdout, frame_buffer, _IOFBF, sizeof frame_buffer);
    const bool finished = load_play_and_save(&self);
    life_board_destroy(self.board);
    life_grid_destroy(&self.state.grid);
    life_options_destroy(&options);
    if (!finished) return refuse(&self.error, EXIT_FAILURE);
    return interrupted ? EXIT_INTERRUPTED : EXIT_SUCCESS;
}
