/* A table of calls, each made once with good arguments, and then with each bad one and at each
 * forbidden moment. A row names its arguments as members of `a`, and so says which apply to it. */
#ifndef MISUSE_TABLE_H
#define MISUSE_TABLE_H

#include "stage.h"

#include <string.h>

/* When a call may be made. The first four are those of shoal_need. */
typedef enum rule {
    ACCESS,
    CHANGES,
    NO_FRAME,
    REST,
    ANY_TIME,
    IN_SYSTEM, /* These three take a batch. */
    IN_HANDLER,
    IN_EXCLUSIVE,
    WHEN = 15,
    NOT_IN_HOOK = 16,
    ONLY_REFUSED = 32 /* Its success would end or leave something, or is a report. */
} rule;

typedef enum result_kind { GIVES_STATUS, GIVES_VALUE, GIVES_NOTHING } result_kind;

typedef struct row {
    const char *name, *arguments;
    uint32_t (*call)(const arguments *a); /* Returns the first bytes of the result. */
    result_kind gives;
    uint32_t rule;
    /* The faults that are documented as no error, such as "entity count.null". They change nothing,
     * unless they start with a plus. */
    const char *quiet;
} row;

/* A table is a macro that takes ROW, and lists ROW(gives, rule, quiet, function, arguments...). */
#define DEFINE_CALL(gives, rule, quiet, function, ...)    \
    static uint32_t call_##function(const arguments *a) { \
        uint32_t head = 0;                                \
        (void)a;                                          \
        KEEP_##gives(function(__VA_ARGS__));              \
        return head;                                      \
    }
#define KEEP_NOTHING(call) (void)call
#define KEEP_STATUS(call) head = call
#define KEEP_VALUE(call)                  \
    const __typeof__(call) result = call; \
    memcpy(&head, &result, sizeof(__typeof__(call)) < sizeof head ? 1 : sizeof head)

#define DEFINE_ROW(gives, rule, quiet, function, ...) \
    {#function, AS_TEXT(__VA_ARGS__), call_##function, GIVES_##gives, rule, quiet},
#define AS_TEXT(...) #__VA_ARGS__

/* A descriptor, or null. */
#define GIVEN(type, ...) (a->given ? &(type){__VA_ARGS__} : NULL)

typedef struct table {
    const row *rows;
    size_t count;
    /* For modules: add their objects to a stage, and end them. */
    void (*open)(stage *set), (*close)(stage *set);
} table;

int table_run(const table *calls);

/* faults.c: one member of the arguments, taken from one of the stage's bad sets. */
typedef struct fault {
    const char *member;
    size_t offset, size;
    flaw flaw;
    uint32_t statuses; /* a bit for each that may name it */
} fault;

extern const fault faults[];
extern const size_t fault_count;

/* moments.c */
typedef struct visitor {
    stage *set;
    void (*visit)(void *context, const shoal_batch *batch);
    void *context;
} visitor;

typedef struct moment {
    const char *name;
    void (*reach)(visitor *guest); /* Calls the visitor once. */
    shoal_status refusals[ANY_TIME];
} moment;

enum { AT_REST, AT_SERIAL, AT_HANDLER, AT_EXCLUSIVE, AT_JOB, AT_FRAME_HOOK, MOMENT_COUNT = 14 };
extern const moment moments[MOMENT_COUNT];

#endif
