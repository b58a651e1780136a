/* Where a stream meets its world: commits, unloads, and finding what is there. */
#include "sections.h"

#include <inttypes.h>
#include <math.h>
#include <shoal/query.h>
#include <stdio.h>

/* By stamp and not by instance: a stamp means the same in every state that the world returns to. */
static shoal_status unload(shoal_stream *stream, section *item) {
    shoal_world *world = stream->world;
    const shoal_value stamp = SHOAL_VALUE(stream->stamp, shoal_section, item->id);
    shoal_status status = shoal_query_filter(world, stream->members, &stamp, 1);
    if (status != SHOAL_OK) return status;
    status = shoal_bulk_destroy(world, shoal_matching(stream->members));
    shoal_query_filter(world, stream->members, NULL, 0);
    if (status == SHOAL_OK) shoal_sections_drop(stream, item);
    return status;
}

static void settle(shoal_stream *stream, section *item) {
    monitor_lock(&stream->guard);
    item->state = item->error == SHOAL_OK ? SHOAL_SECTION_LOADED : SHOAL_SECTION_FAILED;
    shoal_sections_pull(&stream->requests, item);
    if (stream->requests.first) monitor_wake(&stream->guard);
    monitor_unlock(&stream->guard);
}

static shoal_status report_unread(shoal_stream *stream, section *item, const char *call) {
    char message[REASON_BYTES + 32];
    snprintf(message, sizeof message, "section %" PRIu64 ": %s", item->id, item->reason);
    settle(stream, item);
    return shoal_module_report(stream->world, item->error, call, message);
}

static shoal_status commit(shoal_stream *stream, section *item) {
    const shoal_value stamp = SHOAL_VALUE(stream->stamp, shoal_section, item->id);
    const shoal_status status =
        shoal_scene_commit(stream->world, item->scene, &stamp, 1, &item->result);
    if (status != SHOAL_OK) {
        shoal_scene_discard(stream->world, item->scene);
        snprintf(item->reason, sizeof item->reason, "%s: could not commit '%s'",
                 shoal_status_name(status), item->path);
    }
    item->scene = NULL;
    item->error = status;
    settle(stream, item);
    return status;
}

/* Only the oldest request is ever taken, so that order does not depend on timing. */
static section *next_ready(shoal_stream *stream, bool waits) {
    monitor_lock(&stream->guard);
    section *item = stream->requests.first;
#ifdef SHOAL_NO_THREADS
    if (item && item->state == SHOAL_SECTION_QUEUED) shoal_sections_read(stream, item);
#endif
    if (waits && item && item->state != SHOAL_SECTION_READY) {
        const double start = seconds_now();
        while (item->state != SHOAL_SECTION_READY) monitor_wait(&stream->guard);
        item->waited_seconds = (float)(seconds_now() - start);
    }
    if (item && item->state != SHOAL_SECTION_READY) item = NULL;
    monitor_unlock(&stream->guard);
    return item;
}

static shoal_status conclude(shoal_stream *stream, section *item, const char *call) {
    return item->scene ? commit(stream, item) : report_unread(stream, item, call);
}

/* False if there is nothing more to do for now. Unloads go first, to make room. */
static bool step(shoal_stream *stream, bool waits, const char *call, shoal_status *status) {
    if (stream->unloads.first) {
        *status = unload(stream, stream->unloads.first);
        return *status == SHOAL_OK;
    }
    section *item = next_ready(stream, waits);
    if (!item) return false;
    *status = conclude(stream, item, call);
    return true;
}

static shoal_status apply(shoal_stream *stream, double budget, bool waits, const char *call) {
    const shoal_status timely = shoal_module_check(stream->world, SHOAL_NEED_CHANGES, call);
    if (timely != SHOAL_OK) return timely;
    shoal_status first_error = SHOAL_OK;
    const double start = seconds_now();
    double spent = 0, longest = 0;
    bool more;
    do {
        shoal_status status = SHOAL_OK;
        more = step(stream, waits, call, &status);
        if (first_error == SHOAL_OK) first_error = status;
        const double taken = seconds_now() - start - spent;
        if (taken > longest) longest = taken;
        spent += taken;
    } while (more && spent + longest < budget);
    return first_error;
}

shoal_status shoal_stream_update(shoal_stream *stream, float budget_seconds) {
    if (!stream) return shoal_sections_refuse_null(__func__);
    if (!(budget_seconds >= 0))
        return shoal_module_report(stream->world, SHOAL_ERROR_INVALID_ARGUMENT, __func__,
                                   "the budget is negative or not a number");
    return apply(stream, budget_seconds, false, __func__);
}

shoal_status shoal_stream_wait(shoal_stream *stream) {
    if (!stream) return shoal_sections_refuse_null(__func__);
    return apply(stream, INFINITY, true, __func__);
}

static void put_first(shoal_stream *stream, section *item) {
    if (stream->requests.first == item) return;
    monitor_lock(&stream->guard);
    shoal_sections_pull(&stream->requests, item);
    shoal_sections_push_first(&stream->requests, item);
    monitor_wake(&stream->guard);
    monitor_unlock(&stream->guard);
}

shoal_status shoal_stream_finish(shoal_stream *stream, uint64_t id) {
    section *item;
    shoal_status status = shoal_sections_look_up(stream, id, __func__, &item);
    if (status == SHOAL_OK)
        status = shoal_module_check(stream->world, SHOAL_NEED_CHANGES, __func__);
    if (status != SHOAL_OK || !item) return status;
    const shoal_section_state state = shoal_sections_state(stream, item);
    if (state == SHOAL_SECTION_UNLOADING) return unload(stream, item);
    if (state == SHOAL_SECTION_LOADED || state == SHOAL_SECTION_FAILED) return SHOAL_OK;
    put_first(stream, item);
    return conclude(stream, next_ready(stream, true), __func__);
}

static bool is_in_world(shoal_section_state state) {
    return state == SHOAL_SECTION_LOADED || state == SHOAL_SECTION_UNLOADING;
}

static bool note_found(shoal_stream *stream, uint64_t id) {
    section *item = shoal_sections_find(stream, id);
    if (!is_in_world(shoal_sections_state(stream, item))) {
        item = shoal_sections_add(stream, id, "");
        if (!item) return false;
        item->state = SHOAL_SECTION_LOADED;
        item->progress = 1;
    }
    item->found = true;
    item->result = (shoal_load_result){0};
    return true;
}

shoal_status shoal_stream_rescan(shoal_stream *stream) {
    if (!stream) return shoal_sections_refuse_null(__func__);
    const shoal_status status = shoal_module_check(stream->world, SHOAL_NEED_ACCESS, __func__);
    if (status != SHOAL_OK) return status;
    shoal_batch *batch = shoal_query_begin(stream->world, stream->members);
    if (!batch) return SHOAL_ERROR_OUT_OF_MEMORY;

    for (section *item = shoal_sections_next(stream, NULL); item;
         item = shoal_sections_next(stream, item))
        item->found = false;
    while (shoal_batch_next(batch)) {
        if (note_found(stream, SHOAL_READ_SHARED(batch, shoal_section, 0)->id)) continue;
        shoal_batch_end(batch);
        return shoal_module_report(stream->world, SHOAL_ERROR_OUT_OF_MEMORY, __func__,
                                   "no room to list the sections; free some and call it again");
    }
    for (section *item = shoal_sections_next(stream, NULL), *next; item; item = next) {
        next = shoal_sections_next(stream, item);
        if (!item->found && is_in_world(shoal_sections_state(stream, item)))
            shoal_sections_drop(stream, item);
    }
    return SHOAL_OK;
}
