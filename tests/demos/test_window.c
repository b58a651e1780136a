/* What every demo does in a window. */
#include "picture.h"
#include "subject.h"
#include "support/display.h"

static void the_picture_is_not_blank(void **unused) {
    (void)unused;
    play("--frames 30 --screenshot picture.png");
    const double edges = share_of_edges("picture.png");
    if (edges < BLANK_SHARE) fail_msg("only %.3f%% of the pixels are on an edge", 100 * edges);
}

static void drawing_does_not_change_the_world(void **unused) {
    (void)unused;
    const outcome drawn = play("--frames 6");
    const outcome unseen = play("--frames 6 --headless");
    expect_same_hash(&drawn, &unseen);
}

int main(int count, char **arguments) {
    choose_subject(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_not_blank),
        cmocka_unit_test(drawing_does_not_change_the_world),
    };
    return cmocka_run_group_tests(tests, enter_display, leave_display);
}
