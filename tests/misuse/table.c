#include "table.h"
#include "support/capture.h"

#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

typedef struct trial {
    const row *row; /* null for the moment alone */
    uint32_t moment;
    const fault *fault;
    uint32_t statuses; /* a bit for each that is right; none if the call must pass */
    bool may_change;

    stage *set;
    uint32_t visits, result;
    ErrorLog reported;
    uint64_t hash;
} trial;

static const char *const flaw_names[] = {"null", "stale", "foreign", "huge"};

static struct {
    const table *calls;
    stage *other;
    FILE *printed;
    uint64_t hashes[MOMENT_COUNT]; /* after each moment, with no call made */
    uint32_t trials, failures;
} suite;

/* Without a world there is no callback, and the report goes to stderr. */
static void call_and_listen(trial *test, const arguments *a) {
    const int file = fileno(suite.printed);
    lseek(file, 0, SEEK_SET);
    capture_begin(suite.printed);
    test->result = test->row->call(a);
    fflush(stderr);
    capture_end();
    char text[400] = {0}, start[60];
    const off_t length = lseek(file, 0, SEEK_CUR);
    lseek(file, 0, SEEK_SET);
    if (length <= 0 || read(file, text, sizeof text - 1) <= 0) return;
    const size_t skipped = (size_t)snprintf(
        start, sizeof start, "shoal: %s: ", shoal_status_name(SHOAL_ERROR_INVALID_ARGUMENT));
    const bool named = strncmp(text, start, skipped) == 0;
    error_log_record(&(shoal_error){SHOAL_ERROR_INVALID_ARGUMENT, named ? text + skipped : text},
                     &test->set->fixture.errors);
}

static void make_call(void *context, const shoal_batch *batch) {
    trial *test = context;
    if (test->visits++ || !test->row) return;
    arguments a = test->set->good;
    a.batch = (shoal_batch *)batch;
    const fault *bad = test->fault;
    if (bad)
        memcpy((char *)&a + bad->offset, (char *)&test->set->bad[bad->flaw] + bad->offset,
               bad->size);
    if (bad && bad->flaw == FLAW_NULL)
        call_and_listen(test, &a);
    else
        test->result = test->row->call(&a);
    test->reported = test->set->fixture.errors;
    error_log_take(&test->set->fixture.errors);
}

static void perform(trial *test) {
    test->set = stage_open(suite.other);
    if (suite.calls->open) suite.calls->open(test->set);
    moments[test->moment].reach(&(visitor){test->set, make_call, test});
    test->hash = shoal_world_hash(test->set->good.world);
    if (suite.calls->close) suite.calls->close(test->set);
    stage_close(test->set);
}

static const char *verdict(const trial *test) {
    const ErrorLog *log = &test->reported;
    const row *call = test->row;
    if (test->visits != 1) return "the moment did not come once";
    if (!test->may_change && test->hash != suite.hashes[test->moment]) return "the world changed";
    if (!test->statuses) return log->count ? "it is refused" : NULL;
    if (log->count != 1) return log->count ? "it is reported twice" : "it is not reported";
    if (!(test->statuses >> log->status & 1)) return shoal_status_name(log->status);
    const size_t length = strlen(call->name);
    if (strncmp(log->message, call->name, length) != 0 || !strchr(": ", log->message[length]))
        return "the message does not name the call";
    const uint32_t expected = call->gives == GIVES_STATUS ? log->status : 0;
    return test->result == expected ? NULL : "the result does not show the failure";
}

static void judge(trial test) {
    if (!suite.hashes[test.moment]) {
        trial alone = {.moment = test.moment};
        perform(&alone);
        suite.hashes[test.moment] = alone.hash;
    }
    perform(&test);
    suite.trials++;
    const char *wrong = verdict(&test);
    if (!wrong) return;
    suite.failures++;
    print_error("%s, with %s %s, in %s: %s [%s]\n", test.row->name,
                test.fault ? flaw_names[test.fault->flaw] : "good",
                test.fault ? test.fault->member : "arguments", moments[test.moment].name, wrong,
                test.reported.count ? test.reported.message : "");
}

static bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '.';
}

/* Whether `text` has the three parts in a row, as a whole word. */
static bool has_word(const char *text, const char *before, const char *member, const char *kind) {
    char word[64];
    const int length =
        snprintf(word, sizeof word, "%s%s%s%s", before, member, *kind ? "." : "", kind);
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[length])) return true;
    return false;
}

static bool takes(const row *call, const char *member) {
    return has_word(call->arguments, "a->", member, "");
}

static bool excuses(const row *call, const char *sign, const fault *bad) {
    return has_word(call->quiet, sign, bad->member, "") ||
           has_word(call->quiet, sign, bad->member, flaw_names[bad->flaw]);
}

static uint32_t home_of(const row *call) {
    const uint32_t when = call->rule & WHEN;
    return when < IN_SYSTEM ? AT_REST : AT_SERIAL + when - IN_SYSTEM;
}

static void try_good_arguments(const row *call) {
    if (!(call->rule & ONLY_REFUSED)) judge((trial){call, home_of(call), .may_change = true});
}

static void try_bad_arguments(const row *call) {
    for (const fault *bad = faults; bad < faults + fault_count; bad++) {
        if (!takes(call, bad->member)) continue;
        /* By itself, another world's object is as good as any. */
        if (bad->flaw == FLAW_FOREIGN && !takes(call, "world") && !takes(call, "batch")) continue;
        judge((trial){call, home_of(call), bad, excuses(call, "", bad) ? 0 : bad->statuses,
                      !bad->statuses || excuses(call, "+", bad)});
    }
}

static void try_forbidden_moments(const row *call) {
    const uint32_t when = call->rule & WHEN;
    for (uint32_t at = 0; when < ANY_TIME && at < MOMENT_COUNT; at++) {
        const shoal_status refusal = at == AT_FRAME_HOOK && call->rule & NOT_IN_HOOK
                                         ? SHOAL_ERROR_BUSY
                                         : moments[at].refusals[when];
        if (refusal != SHOAL_OK) judge((trial){call, at, NULL, 1U << refusal});
    }
    if (when >= IN_SYSTEM && !has_word(call->quiet, "", "termless", ""))
        judge((trial){call, AT_JOB, NULL, 1U << SHOAL_ERROR_UNDECLARED});
}

static void try_each_row(void (*try)(const row *call)) {
    suite.trials = suite.failures = 0;
    for (size_t i = 0; i < suite.calls->count; i++) try(&suite.calls->rows[i]);
    print_message("%u calls made\n", suite.trials);
    assert_true(suite.trials > 0);
    assert_int_equal(suite.failures, 0);
}

static void good_arguments_pass(void **state) {
    (void)state;
    try_each_row(try_good_arguments);
}

static void a_bad_argument_is_named_and_changes_nothing(void **state) {
    (void)state;
    try_each_row(try_bad_arguments);
}

static void a_forbidden_moment_is_named_and_changes_nothing(void **state) {
    (void)state;
    try_each_row(try_forbidden_moments);
}

int table_run(const table *calls) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(good_arguments_pass),
        cmocka_unit_test(a_bad_argument_is_named_and_changes_nothing),
        cmocka_unit_test(a_forbidden_moment_is_named_and_changes_nothing)};
    suite.calls = calls;
    suite.other = stage_open(NULL);
    suite.printed = tmpfile();
    assert_non_null(suite.printed);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fclose(suite.printed);
    stage_close(suite.other);
    return failures;
}
