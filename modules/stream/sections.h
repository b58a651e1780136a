/* A stream's state, and the keeping of its sections. */
#ifndef SHOAL_STREAM_SECTIONS_H
#define SHOAL_STREAM_SECTIONS_H

#include "threading/threading.h"

#include <shoal/module.h>
#include <shoal/stream.h>

enum { REASON_BYTES = 512 };

/* While it is READING the loader owns `scene`, `error` and `reason`; if it is `abandoned` too, it
 * is in no table or queue, and the loader frees it. */
typedef struct section {
    uint64_t id;
    struct section *previous, *next; /* In a queue. */
    struct section *next_in_bucket;
    shoal_section_state state;
    float progress, waited_seconds;
    bool abandoned;
    bool found; /* By the latest rescan. */
    shoal_scene *scene;
    shoal_load_result result;
    shoal_status error;
    char reason[REASON_BYTES];
    char path[];
} section;

typedef struct section_queue {
    section *first, *last;
} section_queue;

/* `table` has the sections that are not absent, in `capacity` buckets by id. Those that are QUEUED,
 * READING or READY are in `requests`, and those that are UNLOADING in `unloads`. `guard` is the
 * lock on `requests`, its members' state and progress, and `stopping`. */
struct shoal_stream {
    shoal_world *world;
    shoal_stream_desc desc;
    shoal_component stamp;
    shoal_query members; /* Unfiltered between calls. */
    section **table;
    uint32_t count, capacity;
    section_queue requests, unloads;
    bool stopping;
    monitor guard;
    side_thread loader;
};

void shoal_sections_push(section_queue *queue, section *item);
void shoal_sections_push_first(section_queue *queue, section *item);
void shoal_sections_pull(section_queue *queue, section *item);

/* Refuses a null stream and the id zero. `item` is null then, and for an absent section. */
shoal_status shoal_sections_look_up(shoal_stream *stream, uint64_t id, const char *call,
                                    section **item);

section *shoal_sections_find(const shoal_stream *stream, uint64_t id);

/* The section after `item` in the table, in no useful order. Null gives the first, and follows the
 * last. */
section *shoal_sections_next(const shoal_stream *stream, const section *item);

/* Makes an ABSENT section in no queue, and drops any other of that id. Null if memory runs out,
 * and then nothing has changed. */
section *shoal_sections_add(shoal_stream *stream, uint64_t id, const char *path);

/* Takes it out of the table and its queue, and sees that it is freed. Takes the lock. */
void shoal_sections_drop(shoal_stream *stream, section *item);

void shoal_sections_free(shoal_stream *stream, section *item);

/* Takes the lock. */
shoal_section_state shoal_sections_state(shoal_stream *stream, const section *item);

/* Reads a QUEUED section. Has the lock before and after, but not while it works. */
void shoal_sections_read(shoal_stream *stream, section *item);

/* The loader thread's function; its argument is the stream. */
void *shoal_sections_load(void *argument);

shoal_status shoal_sections_refuse_null(const char *call);

#endif
