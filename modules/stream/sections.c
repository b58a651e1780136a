#include "sections.h"

#include <string.h>

static void link_between(section_queue *queue, section *item, section *previous, section *next) {
    item->previous = previous;
    item->next = next;
    *(previous ? &previous->next : &queue->first) = item;
    *(next ? &next->previous : &queue->last) = item;
}

void shoal_sections_push(section_queue *queue, section *item) {
    link_between(queue, item, queue->last, NULL);
}

void shoal_sections_push_first(section_queue *queue, section *item) {
    link_between(queue, item, NULL, queue->first);
}

void shoal_sections_pull(section_queue *queue, section *item) {
    *(item->previous ? &item->previous->next : &queue->first) = item->next;
    *(item->next ? &item->next->previous : &queue->last) = item->previous;
}

/* Ids are often packed coordinates. The golden ratio spreads all their bits into the top ones. */
static uint32_t bucket_of(uint64_t id, uint32_t capacity) {
    return (uint32_t)((id * UINT64_C(0x9E3779B97F4A7C15) >> 32) * capacity >> 32);
}

/* The link that leads to the id's section, or the null one at the end of its bucket. */
static section **link_to(const shoal_stream *stream, uint64_t id) {
    section **link = &stream->table[bucket_of(id, stream->capacity)];
    while (*link && (*link)->id != id) link = &(*link)->next_in_bucket;
    return link;
}

section *shoal_sections_find(const shoal_stream *stream, uint64_t id) {
    return stream->count ? *link_to(stream, id) : NULL;
}

section *shoal_sections_next(const shoal_stream *stream, const section *item) {
    section *next = item ? item->next_in_bucket : NULL;
    for (uint32_t bucket = item ? bucket_of(item->id, stream->capacity) + 1 : 0;
         !next && bucket < stream->capacity; bucket++)
        next = stream->table[bucket];
    return next;
}

shoal_status shoal_sections_look_up(shoal_stream *stream, uint64_t id, const char *call,
                                    section **item) {
    *item = NULL;
    if (!stream) return shoal_sections_refuse_null(call);
    if (!id)
        return shoal_module_report(stream->world, SHOAL_ERROR_INVALID_ARGUMENT, call,
                                   "the section's id is zero; number them from 1");
    *item = shoal_sections_find(stream, id);
    return SHOAL_OK;
}

static bool make_room(shoal_stream *stream) {
    if (stream->count < stream->capacity) return true;
    const uint32_t capacity = stream->capacity * 2 + 16;
    section **table = shoal_module_allocate(stream->world, capacity * sizeof(section *));
    if (!table) return false;
    for (section *item = shoal_sections_next(stream, NULL), *next; item; item = next) {
        next = shoal_sections_next(stream, item);
        section **first = &table[bucket_of(item->id, capacity)];
        item->next_in_bucket = *first;
        *first = item;
    }
    shoal_module_free(stream->world, stream->table, stream->capacity * sizeof(section *));
    stream->table = table;
    stream->capacity = capacity;
    return true;
}

section *shoal_sections_add(shoal_stream *stream, uint64_t id, const char *path) {
    const size_t path_size = strlen(path) + 1;
    section *item =
        make_room(stream) ? shoal_module_allocate(stream->world, sizeof *item + path_size) : NULL;
    if (!item) return NULL;
    item->id = id;
    memcpy(item->path, path, path_size);
    section *former = shoal_sections_find(stream, id);
    if (former) shoal_sections_drop(stream, former);
    *link_to(stream, id) = item;
    stream->count++;
    return item;
}

void shoal_sections_drop(shoal_stream *stream, section *item) {
    *link_to(stream, item->id) = item->next_in_bucket;
    stream->count--;

    monitor_lock(&stream->guard);
    const shoal_section_state state = item->state;
    item->abandoned = true;
    if (state == SHOAL_SECTION_UNLOADING) {
        shoal_sections_pull(&stream->unloads, item);
    } else if (state >= SHOAL_SECTION_QUEUED && state <= SHOAL_SECTION_READY) {
        shoal_sections_pull(&stream->requests, item);
        monitor_wake(&stream->guard);
    }
    monitor_unlock(&stream->guard);
    if (state != SHOAL_SECTION_READING) shoal_sections_free(stream, item);
}

void shoal_sections_free(shoal_stream *stream, section *item) {
    if (item->scene) shoal_scene_discard(stream->world, item->scene);
    shoal_module_free(stream->world, item, sizeof *item + strlen(item->path) + 1);
}

shoal_section_state shoal_sections_state(shoal_stream *stream, const section *item) {
    if (!item) return SHOAL_SECTION_ABSENT;
    monitor_lock(&stream->guard);
    const shoal_section_state state = item->state;
    monitor_unlock(&stream->guard);
    return state;
}

shoal_status shoal_sections_refuse_null(const char *call) {
    return shoal_module_report(NULL, SHOAL_ERROR_INVALID_ARGUMENT, call, "the stream is null");
}
