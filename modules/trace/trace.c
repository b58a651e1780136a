/* Takes a world's spans, and sees to the file and to errors. */
#include "events.h"

#include <errno.h>
#include <shoal/trace.h>
#include <stdlib.h>
#include <string.h>

enum { SPANS_AT_A_TIME = 1024 };

typedef struct span_list {
    shoal_span *items;
    size_t count, capacity;
} span_list;

/* The cause comes first, so that a long path cannot push it out. */
static bool fail(shoal_trace_error *error, const char *cause, const char *path) {
    shoal_trace_error printed;
    char *message = (error ? error : &printed)->message;
    snprintf(message, sizeof printed.message, "shoal_trace_write: %s%s%s", cause, path ? ": " : "",
             path ? path : "");
    if (!error) fprintf(stderr, "%s\n", message);
    return false;
}

static bool take_spans(shoal_world *world, span_list *spans, shoal_trace_error *error) {
    for (uint32_t taken = SPANS_AT_A_TIME; taken == SPANS_AT_A_TIME; spans->count += taken) {
        if (spans->count == spans->capacity) {
            spans->capacity = spans->capacity * 2 + SPANS_AT_A_TIME;
            shoal_span *grown = realloc(spans->items, spans->capacity * sizeof *grown);
            if (!grown) return fail(error, shoal_status_name(SHOAL_ERROR_OUT_OF_MEMORY), NULL);
            spans->items = grown;
        }
        taken = shoal_take_spans(world, spans->items + spans->count, SPANS_AT_A_TIME);
    }
    return spans->count > 0 ||
           fail(error,
                "there are no spans; call shoal_world_profile with SHOAL_PROFILE_SPANS, run a "
                "frame, and write the trace after it",
                NULL);
}

static bool write_file(const char *path, const span_list *spans, shoal_trace_error *error) {
    FILE *stream = fopen(path, "wb");
    if (!stream) return fail(error, strerror(errno), path);
    const bool written = shoal_trace_write_events(stream, spans->items, spans->count) ||
                         fail(error, strerror(errno), path);
    const bool closed = fclose(stream) == 0;
    return written && (closed || fail(error, strerror(errno), path));
}

bool shoal_trace_write(shoal_world *world, const char *path, shoal_trace_error *error) {
    if (!world) return fail(error, "the world is null", NULL);
    if (!path || !*path) return fail(error, "the path is null or empty", NULL);

    /* Taking spans cannot be undone, so the path is tried first, in ways that erase nothing. */
    FILE *created = fopen(path, "wbx");
    const bool is_new = created != NULL;
    FILE *trial = is_new ? created : fopen(path, "ab");
    if (!trial) return fail(error, strerror(errno), path);

    span_list spans = {0};
    const bool written = take_spans(world, &spans, error) && write_file(path, &spans, error);
    free(spans.items);
    fclose(trial);
    if (!written && is_new) remove(path);
    return written;
}
