#include "viewer.h"

#include "common/session.h"

static bool open_window(demo_session *session) {
    return demo_fail(&session->run, "this build has no window; use --headless");
}

static void close_window(demo_session *session) {
    (void)session;
}

int viewer_main(const demo_desc *desc, int count, char **arguments) {
    static const demo_window window = {.open = open_window, .close = close_window};
    return demo_main(desc, &window, count, arguments);
}
