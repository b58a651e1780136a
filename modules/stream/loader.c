/* The background thread: prepares requested sections, one at a time and in order. */
#include "sections.h"

#include <stdio.h>

typedef struct reading {
    shoal_stream *stream;
    section *item;
} reading;

static bool note_progress(float share, void *context) {
    const reading *current = context;
    monitor_lock(&current->stream->guard);
    current->item->progress = share;
    const bool wanted = !current->item->abandoned;
    monitor_unlock(&current->stream->guard);
    return wanted;
}

/* An update reports it later, on the world's thread, unless the request is withdrawn first. */
static void note_error(const shoal_error *error, void *context) {
    section *item = ((const reading *)context)->item;
    if (!item->reason[0]) snprintf(item->reason, sizeof item->reason, "%s", error->message);
}

static void prepare(shoal_stream *stream, section *item) {
    const shoal_load_desc desc = {.path = item->path,
                                  .converters = stream->desc.converters,
                                  .converter_count = stream->desc.converter_count,
                                  .skip_unknown = stream->desc.skip_unknown,
                                  .progress = note_progress,
                                  .on_error = note_error,
                                  .context = &(reading){stream, item}};
    shoal_scene *scene = NULL;
    item->error = shoal_scene_prepare(stream->world, &desc, &scene);
    if (item->error == SHOAL_OK) item->scene = scene;
}

static section *next_to_read(const shoal_stream *stream) {
    section *item = stream->requests.first;
    for (uint32_t ahead = 0; item && ahead < stream->desc.read_ahead; ahead++, item = item->next) {
        if (item->state == SHOAL_SECTION_QUEUED) return item;
    }
    return NULL;
}

void shoal_sections_read(shoal_stream *stream, section *item) {
    item->state = SHOAL_SECTION_READING;
    monitor_unlock(&stream->guard);
    prepare(stream, item);
    monitor_lock(&stream->guard);
    if (item->abandoned) {
        monitor_unlock(&stream->guard);
        shoal_sections_free(stream, item);
        monitor_lock(&stream->guard);
        return;
    }
    if (item->scene) item->progress = 1;
    item->state = SHOAL_SECTION_READY;
    monitor_wake(&stream->guard);
}

void *shoal_sections_load(void *argument) {
    shoal_stream *stream = argument;
    monitor_lock(&stream->guard);
    while (!stream->stopping) {
        section *item = next_to_read(stream);
        if (item)
            shoal_sections_read(stream, item);
        else
            monitor_wait(&stream->guard);
    }
    monitor_unlock(&stream->guard);
    return NULL;
}
