#include "events.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { PROCESS = 1, LONGEST_CHARACTER = 4 };
static const char REPLACEMENT[] = "\xEF\xBF\xBD";

/* The bytes in the character at `text`, or zero if Jansson finds it invalid. */
static size_t character_length(const char *text) {
    for (size_t length = 1; length <= LONGEST_CHARACTER && text[length - 1]; length++) {
        json_t *character = json_stringn(text, length);
        if (!character) continue;
        json_decref(character);
        return length;
    }
    return 0;
}

/* Names are any bytes, but JSON holds only UTF-8. */
static json_t *repaired_string(const char *text) {
    json_t *repaired = json_string("");
    while (repaired && *text) {
        const size_t length = character_length(text);
        json_t *longer = json_pack("s+%", json_string_value(repaired), length ? text : REPLACEMENT,
                                   length ? length : strlen(REPLACEMENT));
        json_decref(repaired);
        repaired = longer;
        text += length ? length : 1;
    }
    return repaired;
}

/* Thread 0 would be taken for the kernel's idle task. */
static int thread_of(uint32_t worker) {
    return (int)worker + 1;
}

static json_t *name_event(const char *kind, uint32_t worker, json_t *name) {
    return json_pack("{ss ss si si s{so}}", "name", kind, "ph", "M", "pid", PROCESS, "tid",
                     thread_of(worker), "args", "name", name);
}

/* The format's times are microseconds. */
static json_t *complete_event(const shoal_span *span, uint64_t origin) {
    json_t *name = json_string(span->name);
    if (!name) name = repaired_string(span->name);
    if (!name) return NULL;
    json_t *event =
        json_pack("{ss+ ss ss si si sf sf}", "name", json_string_value(name),
                  span->playback ? " (commands)" : "", "cat", span->playback ? "playback" : "run",
                  "ph", "X", "pid", PROCESS, "tid", thread_of(span->worker), "ts",
                  (double)(span->start - origin) / 1000, "dur", (double)span->duration / 1000);
    json_decref(name);
    return event;
}

/* Events go out one at a time: as one tree, millions of them would take gigabytes. Fifteen digits
 * keep the nanoseconds of eleven days. */
static bool put_event(FILE *stream, const char *before, json_t *event) {
    const bool written = event && fputs(before, stream) != EOF &&
                         json_dumpf(event, stream, JSON_COMPACT | JSON_REAL_PRECISION(15)) == 0;
    json_decref(event);
    return written;
}

/* By worker and time, and of two that start together the outer first, as readers nest them. */
static int compare_spans(const void *first, const void *second) {
    const shoal_span *a = first, *b = second;
    if (a->worker != b->worker) return a->worker < b->worker ? -1 : 1;
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    return (a->duration < b->duration) - (a->duration > b->duration);
}

bool shoal_trace_write_events(FILE *stream, shoal_span *spans, size_t count) {
    qsort(spans, count, sizeof *spans, compare_spans);
    uint64_t origin = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        if (spans[i].start < origin) origin = spans[i].start;
    }
    if (!put_event(stream, "[\n", name_event("process_name", 0, json_string("Shoal"))))
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t worker = spans[i].worker;
        const bool opens_track = i == 0 || worker != spans[i - 1].worker;
        if (opens_track &&
            !put_event(stream, ",\n",
                       name_event("thread_name", worker, json_sprintf("worker %u", worker))))
            return false;
        if (!put_event(stream, ",\n", complete_event(&spans[i], origin))) return false;
    }
    return fputs("\n]\n", stream) != EOF;
}
