#include "scoreboard.h"

static void show_score(const void *messages, uint32_t count, void *context) {
    Scoreboard *board = context;
    const ScoreChanged *scores = messages;
    board->score = scores[count - 1];
    if (board->score.points > board->best) board->best = board->score.points;
}

void scoreboard_subscribe(Scoreboard *board, const Runner *runner) {
    shoal_subscribe(runner->world, runner->types.score_changed, show_score, board);
}
