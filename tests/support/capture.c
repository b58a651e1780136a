#include "support/capture.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

/* Its dup2 would close Node's own stream for good, so its table of streams is changed instead. */
void capture_begin(FILE *file) {
    char script[80];
    snprintf(script, sizeof script, "Module.kept = FS.streams[2]; FS.streams[2] = FS.streams[%d]",
             fileno(file));
    emscripten_run_script(script);
}

void capture_end(void) {
    emscripten_run_script("FS.streams[2] = Module.kept");
}
#else
#include <unistd.h>

static int original;

void capture_begin(FILE *file) {
    original = dup(STDERR_FILENO);
    dup2(fileno(file), STDERR_FILENO);
}

void capture_end(void) {
    fflush(stderr);
    dup2(original, STDERR_FILENO);
    close(original);
}
#endif
