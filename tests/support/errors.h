/* Records what a world reports. A test takes each report that it expects; any other fails it. */
#ifndef TESTS_SUPPORT_ERRORS_H
#define TESTS_SUPPORT_ERRORS_H

#include <shoal/base.h>

/* Starts zeroed. */
typedef struct ErrorLog {
    uint32_t count;      /* Reports not yet taken. */
    shoal_status status; /* Of the first of those. */
    char message[1024];  /* Likewise; it stays after the report is taken. */
} ErrorLog;

/* A shoal_error_function whose context is an ErrorLog. */
void error_log_record(const shoal_error *error, void *context);

/* Takes all reports, and returns how many there were. */
uint32_t error_log_take(ErrorLog *log);

/* Asserts that exactly one report waits, with this status, and takes it. SHOAL_OK asserts none. */
#define assert_logged(log, status) error_log_expect(log, status, __FILE__, __LINE__)
void error_log_expect(ErrorLog *log, shoal_status status, const char *file, int line);

/* Asserts that the last report taken has this text in it. */
#define assert_log_mentions(log, text) error_log_expect_text(log, text, __FILE__, __LINE__)
void error_log_expect_text(const ErrorLog *log, const char *text, const char *file, int line);

#endif
