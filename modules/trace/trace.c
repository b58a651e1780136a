/* Takes a world's spans, and sees to the file and to errors. */
#include "events.h"
#include "files.h"

#include <errno.h>
#include <shoal/module.h>
#include <shoal/trace.h>
#include <shoal/world.h>
#include <string.h>

typedef struct span_list {
    shoal_span *items;
    size_t count;
} span_list;

static shoal_status fail(shoal_world *world, shoal_status status, const char *message) {
    return shoal_module_report(world, status, "shoal_trace_write", message);
}

/* The cause comes first, so that a long path cannot push it out. */
static shoal_status fail_on_file(shoal_world *world, int cause, const char *path) {
    char message[512];
    snprintf(message, sizeof message, "%s: %s", strerror(cause), path);
    return fail(world, SHOAL_ERROR_IO, message);
}

/* The room comes first, so that without it the spans stay in the world. */
static shoal_status take_spans(shoal_world *world, span_list *spans) {
    const uint32_t count = shoal_profile_take_spans(world, NULL, 0);
    if (count > 0) {
        spans->items = shoal_module_allocate(world, count * sizeof *spans->items);
        if (!spans->items) return fail(world, SHOAL_ERROR_OUT_OF_MEMORY, "no room for the spans");
        spans->count = shoal_profile_take_spans(world, spans->items, count);
        return SHOAL_OK;
    }
    return fail(world, SHOAL_ERROR_INVALID_ARGUMENT,
                "there are no spans; call shoal_profile_set_level with SHOAL_PROFILE_SPANS, run a "
                "frame, and write the trace after it");
}

static shoal_status write_file(shoal_world *world, const char *path, const span_list *spans) {
    FILE *stream = shoal_trace_open_(path, "wb");
    if (!stream) return fail_on_file(world, errno, path);
    const bool written = shoal_trace_write_events(stream, spans->items, spans->count);
    const int cause = errno;
    const bool closed = fclose(stream) == 0;
    return written && closed ? SHOAL_OK : fail_on_file(world, written ? errno : cause, path);
}

shoal_status shoal_trace_write(shoal_world *world, const char *path) {
    const shoal_status timely = shoal_module_check(world, SHOAL_NEED_NO_FRAME, __func__);
    if (timely != SHOAL_OK) return timely;
    if (!path || !*path)
        return fail(world, SHOAL_ERROR_INVALID_ARGUMENT, "the path is null or empty");

    /* Taking spans cannot be undone, so the path is tried first, in ways that erase nothing. */
    FILE *created = shoal_trace_open_(path, "wbx");
    const bool is_new = created != NULL;
    FILE *trial = is_new ? created : shoal_trace_open_(path, "ab");
    if (!trial) return fail_on_file(world, errno, path);

    span_list spans = {0};
    shoal_status status = take_spans(world, &spans);
    if (status == SHOAL_OK) status = write_file(world, path, &spans);
    shoal_module_free(world, spans.items, spans.count * sizeof *spans.items);
    fclose(trial);
    if (status != SHOAL_OK && is_new) shoal_trace_remove_(path);
    return status;
}
