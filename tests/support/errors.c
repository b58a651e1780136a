#include "support/errors.h"

#include "support/check.h"

#include <stdio.h>
#include <string.h>

/* No lock: a world never reports on two threads at once, which ThreadSanitizer so gets to check. */
void error_log_record(const shoal_error *error, void *context) {
    ErrorLog *log = context;
    if (log->count++) return;
    log->status = error->status;
    snprintf(log->message, sizeof log->message, "%s", error->message);
}

uint32_t error_log_take(ErrorLog *log) {
    const uint32_t count = log->count;
    log->count = 0;
    return count;
}

void error_log_expect(ErrorLog *log, shoal_status status, const char *file, int line) {
    const uint32_t count = error_log_take(log);
    if (status == SHOAL_OK ? count == 0 : count == 1 && log->status == status) return;
    print_error("Expected '%s', but %u reports came\n", shoal_status_name(status), count);
    if (count) print_error("The first is '%s': %s\n", shoal_status_name(log->status), log->message);
    _fail(file, line);
}

void error_log_expect_text(const ErrorLog *log, const char *text, const char *file, int line) {
    if (strstr(log->message, text)) return;
    print_error("'%s' is not in the report: %s\n", text, log->message);
    _fail(file, line);
}
