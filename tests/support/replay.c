#include "support/replay.h"

#include "support/check.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

bool replay_setting(const char *name, uint64_t most, uint64_t *number) {
    const char *text = getenv(name);
    if (!text) return false;
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || *number > most)
        fail_msg("%s is \"%s\", not a whole number up to %" PRIu64, name, text, most);
    return true;
}

static void (*printer)(const void *run);
static const void *watched;

static void on_crash(int number) {
    signal(number, SIG_DFL);
    /* NOLINTNEXTLINE(bugprone-signal-handler,cert-*): the process is ending anyway. */
    if (watched) printer(watched);
    raise(number);
}

/* The sanitizers call these for their default options: a report is to end in SIGABRT. */
#define ABORT_ON_REPORT(options)                   \
    const char *options(void);                     \
    const char *options(void) {                    \
        return "halt_on_error=1:abort_on_error=1"; \
    }
ABORT_ON_REPORT(__asan_default_options)
ABORT_ON_REPORT(__ubsan_default_options)
ABORT_ON_REPORT(__tsan_default_options)

void replay_on_crash(void (*print)(const void *run), const void *run) {
    printer = print;
    watched = run;
    signal(SIGABRT, on_crash);
    signal(SIGSEGV, on_crash);
}
