#include "sections.h"

#include <string.h>

void shoal_sections_push(section_queue *queue, section *item) {
    item->next = NULL;
    *(queue->last ? &queue->last->next : &queue->first) = item;
    queue->last = item;
}

void shoal_sections_pull(section_queue *queue, section *item) {
    section *before = NULL;
    for (section *other = queue->first; other != item; other = other->next) before = other;
    *(before ? &before->next : &queue->first) = item->next;
    if (queue->last == item) queue->last = before;
}

/* Where the id is in the table, or would go. */
static uint32_t place_of(const shoal_stream *stream, uint64_t id) {
    uint32_t low = 0, high = stream->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (stream->table[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

section *shoal_sections_find(const shoal_stream *stream, uint64_t id) {
    const uint32_t place = place_of(stream, id);
    return place < stream->count && stream->table[place]->id == id ? stream->table[place] : NULL;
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
    if (stream->table) {
        memcpy(table, stream->table, stream->count * sizeof(section *));
        shoal_module_free(stream->world, stream->table, stream->capacity * sizeof(section *));
    }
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
    const uint32_t place = place_of(stream, id);
    memmove(stream->table + place + 1, stream->table + place,
            (stream->count++ - place) * sizeof(section *));
    stream->table[place] = item;
    return item;
}

void shoal_sections_drop(shoal_stream *stream, section *item) {
    const uint32_t place = place_of(stream, item->id);
    memmove(stream->table + place, stream->table + place + 1,
            (--stream->count - place) * sizeof(section *));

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
