/* A stream's life, and the calls that only note what is wanted. */
#include "sections.h"

#include <shoal/query.h>
#include <stdlib.h>

enum { DEFAULT_READ_AHEAD = 8 };

shoal_component shoal_section_component(shoal_world *world) {
    if (shoal_module_check(world, SHOAL_NEED_ACCESS, __func__) != SHOAL_OK)
        return (shoal_component){0};
    const shoal_field fields[] = {SHOAL_FIELD(shoal_section, id), {0}};
    return SHOAL_COMPONENT(world, shoal_section, .name = "shoal.section", .kind = SHOAL_SHARED,
                           .fields = fields);
}

/* Copies of a section's prefabs have its stamp too, but no instance, and so outlive it. */
static shoal_query create_members_query(shoal_world *world, shoal_component stamp) {
    const shoal_query_desc desc = {.terms = {shoal_reads(stamp),
                                             shoal_reads(shoal_instance_component()),
                                             shoal_optional(shoal_reads(shoal_prefab_tag())),
                                             shoal_optional(shoal_reads(shoal_disabled_tag()))}};
    return shoal_query_create(world, &desc);
}

static bool start_loader(shoal_stream *stream) {
    if (!monitor_init(&stream->guard)) return false;
    if (side_thread_start(&stream->loader, shoal_sections_load, stream)) return true;
    monitor_destroy(&stream->guard);
    return false;
}

shoal_stream *shoal_stream_create(shoal_world *world, const shoal_stream_desc *desc) {
    if (shoal_module_check(world, SHOAL_NEED_ACCESS, __func__) != SHOAL_OK) return NULL;
    shoal_stream made = {.world = world, .stamp = shoal_section_component(world)};
    if (!made.stamp.id) return NULL;
    if (desc) made.desc = *desc;
    if (!made.desc.read_ahead) made.desc.read_ahead = DEFAULT_READ_AHEAD;
    if (made.desc.converter_count && !made.desc.converters) {
        shoal_module_report(world, SHOAL_ERROR_INVALID_ARGUMENT, __func__,
                            "the converters are null");
        return NULL;
    }
    made.members = create_members_query(world, made.stamp);
    if (!made.members.generation) return NULL;

    shoal_stream *stream = shoal_module_allocate(world, sizeof *stream);
    if (stream) {
        *stream = made;
        if (start_loader(stream)) return stream;
        shoal_module_free(world, stream, sizeof *stream);
        shoal_module_report(world, SHOAL_ERROR_THREAD, __func__,
                            "the stream's thread did not start");
    } else {
        shoal_module_report(world, SHOAL_ERROR_OUT_OF_MEMORY, __func__, "no room for the stream");
    }
    shoal_query_destroy(world, made.members);
    return NULL;
}

shoal_status shoal_stream_destroy(shoal_stream *stream) {
    if (!stream) return SHOAL_OK;
    const shoal_status timely = shoal_module_check(stream->world, SHOAL_NEED_ACCESS, __func__);
    if (timely != SHOAL_OK) return timely;
    monitor_lock(&stream->guard);
    stream->stopping = true;
    monitor_wake(&stream->guard);
    monitor_unlock(&stream->guard);
    for (section *item = shoal_sections_next(stream, NULL), *next; item; item = next) {
        next = shoal_sections_next(stream, item);
        shoal_sections_drop(stream, item);
    }
    side_thread_join(&stream->loader);
    monitor_destroy(&stream->guard);

    shoal_world *world = stream->world;
    shoal_query_destroy(world, stream->members);
    shoal_module_free(world, stream->table, stream->capacity * sizeof(section *));
    shoal_module_free(world, stream, sizeof *stream);
    return SHOAL_OK;
}

shoal_status shoal_stream_request(shoal_stream *stream, uint64_t id, const char *path) {
    section *item;
    const shoal_status status = shoal_sections_look_up(stream, id, __func__, &item);
    if (status != SHOAL_OK) return status;
    if (!path || !*path)
        return shoal_module_report(stream->world, SHOAL_ERROR_INVALID_ARGUMENT, __func__,
                                   "the path is null or empty");
    const shoal_section_state state = shoal_sections_state(stream, item);
    if (state == SHOAL_SECTION_UNLOADING) {
        shoal_sections_pull(&stream->unloads, item);
        item->state = SHOAL_SECTION_LOADED;
    }
    if (state != SHOAL_SECTION_ABSENT && state != SHOAL_SECTION_FAILED) return SHOAL_OK;

    item = shoal_sections_add(stream, id, path);
    if (!item)
        return shoal_module_report(stream->world, SHOAL_ERROR_OUT_OF_MEMORY, __func__,
                                   "no room for the request");
    monitor_lock(&stream->guard);
    item->state = SHOAL_SECTION_QUEUED;
    shoal_sections_push(&stream->requests, item);
    monitor_wake(&stream->guard);
    monitor_unlock(&stream->guard);
    return SHOAL_OK;
}

static shoal_status withdraw(shoal_stream *stream, uint64_t id, bool unloads, const char *call) {
    section *item;
    const shoal_status status = shoal_sections_look_up(stream, id, call, &item);
    if (!item) return status;
    const shoal_section_state state = shoal_sections_state(stream, item);
    if (state != SHOAL_SECTION_LOADED && state != SHOAL_SECTION_UNLOADING) {
        shoal_sections_drop(stream, item);
    } else if (unloads && state == SHOAL_SECTION_LOADED) {
        item->state = SHOAL_SECTION_UNLOADING;
        shoal_sections_push(&stream->unloads, item);
    }
    return SHOAL_OK;
}

shoal_status shoal_stream_cancel(shoal_stream *stream, uint64_t id) {
    return withdraw(stream, id, false, __func__);
}

shoal_status shoal_stream_unload(shoal_stream *stream, uint64_t id) {
    return withdraw(stream, id, true, __func__);
}

shoal_section_status shoal_stream_status(shoal_stream *stream, uint64_t id) {
    shoal_section_status status = {.reason = ""};
    section *item;
    shoal_sections_look_up(stream, id, __func__, &item);
    if (!item) return status;
    monitor_lock(&stream->guard);
    status.state = item->state;
    status.progress = item->progress;
    status.waited_seconds = item->waited_seconds;
    monitor_unlock(&stream->guard);
    if (status.state == SHOAL_SECTION_FAILED) {
        status.error = item->error;
        status.reason = item->reason;
    } else {
        status.result = item->result;
    }
    return status;
}

static int compare_ids(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Puts `id` in place of the largest of a heap whose largest is first. */
static void replace_largest(uint64_t *heap, size_t count, uint64_t id) {
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        if (child + 1 < count && heap[child + 1] > heap[child]) child++;
        if (heap[child] <= id) break;
        heap[hole] = heap[child];
    }
    heap[hole] = id;
}

/* The lowest ids, rising. It needs no memory, since the call has no way to fail. */
static void list_lowest(const shoal_stream *stream, uint64_t *ids, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) ids[i] = UINT64_MAX;
    for (const section *item = shoal_sections_next(stream, NULL); item;
         item = shoal_sections_next(stream, item)) {
        if (item->id < ids[0]) replace_largest(ids, count, item->id);
    }
    qsort(ids, count, sizeof *ids, compare_ids);
}

uint32_t shoal_stream_sections(shoal_stream *stream, uint64_t *ids, uint32_t capacity) {
    if (!stream) {
        shoal_sections_refuse_null(__func__);
        return 0;
    }
    if (capacity && !ids) {
        shoal_module_report(stream->world, SHOAL_ERROR_INVALID_ARGUMENT, __func__,
                            "the ids are null");
        return 0;
    }
    if (capacity && stream->count)
        list_lowest(stream, ids, capacity < stream->count ? capacity : stream->count);
    return stream->count;
}
