#include "commands.h"
#include "records.h"
#include "text.h"
#include "json/values.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_VALUE = 200 };

/* Differences past the limit are counted but not printed. */
typedef struct Report {
    uint64_t found, limit;
} Report;

/* The way to a value, from its last step back. A step without a name is an index. */
typedef struct Path {
    const struct Path *before;
    const char *name;
    size_t index;
} Path;

static void print_path(const Path *path) {
    if (path->before) print_path(path->before);
    if (!path->name) {
        printf("[%zu]", path->index);
        return;
    }
    if (path->before) putchar(path->before->before ? '.' : ' ');
    print_plain(path->name);
}

static void print_side(const json_t *value) {
    if (!value) {
        fputs("absent", stdout);
        return;
    }
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_ENSURE_ASCII);
    printf("%.*s%s", LONGEST_VALUE, text, strlen(text) > LONGEST_VALUE ? "..." : "");
    free(text);
}

static void report_values(Report *report, const Path *path, const json_t *a, const json_t *b) {
    if (report->found++ >= report->limit) return;
    print_path(path);
    fputs(": ", stdout);
    print_side(a);
    fputs(" != ", stdout);
    print_side(b);
    putchar('\n');
}

/* Zero and minus zero are equal to Jansson, but they hash differently. */
static bool same_leaf(const json_t *a, const json_t *b) {
    return json_equal(a, b) && !signbit(json_real_value(a)) == !signbit(json_real_value(b));
}

/* Null unless the value is an owning type's encoded bytes. */
static const char *encoded_digits(const Path *path, const json_t *value) {
    if (!path->name || strcmp(path->name, "encoded") != 0) return NULL;
    return json_string_value(json_object_get(value, "hex"));
}

/* Long bytes would be cut short before they differ, so they are shown from that byte on. */
static bool report_late_bytes(Report *report, const Path *path, const json_t *a, const json_t *b) {
    const char *first = encoded_digits(path, a), *second = encoded_digits(path, b);
    if (!first || !second) return false;
    size_t same = 0;
    while (first[same] && first[same] == second[same]) same++;
    if (first[same] == second[same] || same < LONGEST_VALUE / 2) return false;
    const size_t byte = same / 2;
    json_t *rests[] = {json_string(first + 2 * byte), json_string(second + 2 * byte)};
    report_values(report, &(Path){path, NULL, byte}, rests[0], rests[1]);
    json_decref(rests[0]);
    json_decref(rests[1]);
    return true;
}

/* Null is a side that is absent. */
static void compare(Report *report, const Path *path, json_t *a, json_t *b) {
    const char *name = NULL;
    json_t *member = NULL;
    if (report_late_bytes(report, path, a, b)) return;
    if (json_is_object(a) && json_is_object(b)) {
        json_object_foreach(a, name, member) {
            compare(report, &(Path){path, name, 0}, member, json_object_get(b, name));
        }
        json_object_foreach(b, name, member) {
            if (!json_object_get(a, name))
                report_values(report, &(Path){path, name, 0}, NULL, member);
        }
    } else if (json_is_array(a) && json_is_array(b)) {
        for (size_t i = 0; i < json_array_size(a) || i < json_array_size(b); i++)
            compare(report, &(Path){path, NULL, i}, json_array_get(a, i), json_array_get(b, i));
    } else if (!same_leaf(a, b)) {
        report_values(report, path, a, b);
    }
}

static void compare_and_free(Report *report, const char *subject, json_t *a, json_t *b) {
    compare(report, &(Path){.name = subject}, a, b);
    json_decref(a);
    json_decref(b);
}

static json_t *record_if_alive(const Save *save, shoal_entity entity) {
    return shoal_alive(save->world, entity) ? entity_record(save, entity, NULL) : NULL;
}

static void compare_entity(Report *report, const Save *a, const Save *b, shoal_entity entity) {
    json_t *handle = shoal_entity_to_json_(entity);
    json_t *subject = json_sprintf("entity %s", json_string_value(handle));
    compare_and_free(report, json_string_value(subject), record_if_alive(a, entity),
                     record_if_alive(b, entity));
    json_decref(subject);
    json_decref(handle);
}

/* Returns whether both have the same entities. */
static bool compare_entities(Report *report, const Save *a, const Save *b) {
    bool same = a->totals.entity_count == b->totals.entity_count;
    for (uint32_t i = 0; i < a->totals.entity_count && report->found <= report->limit; i++)
        compare_entity(report, a, b, a->places[i].entity);
    for (uint32_t i = 0; i < b->totals.entity_count && report->found <= report->limit; i++) {
        if (shoal_alive(a->world, b->places[i].entity)) continue;
        compare_entity(report, a, b, b->places[i].entity);
        same = false;
    }
    return same;
}

/* One row out of place moves all that follow, so only the first is named. */
static void compare_order(Report *report, const Save *a, const Save *b) {
    for (uint32_t i = 0; i < a->totals.entity_count; i++) {
        if (memcmp(&a->places[i], &b->places[i], sizeof(Place)) == 0) continue;
        json_t *first = place_record(a->places[i]), *second = place_record(b->places[i]);
        report_values(report, &(Path){&(Path){.name = "order"}, NULL, i}, first, second);
        json_decref(first);
        json_decref(second);
        return;
    }
}

static json_t *next_entity(const Save *save) {
    return shoal_entity_to_json_(shoal_create(save->world, NULL, 0));
}

static void compare_contents(Report *report, const Save *a, const Save *b) {
    compare_and_free(report, "header", file_record(a), file_record(b));
    compare_and_free(report, "type", type_records(a), type_records(b));
    compare_and_free(report, "resource", resource_records(a, NULL), resource_records(b, NULL));
    const bool same_entities = compare_entities(report, a, b);
    compare_and_free(report, "message", message_records(a, NULL), message_records(b, NULL));
    compare_and_free(report, "unreported", unreported_records(a, NULL),
                     unreported_records(b, NULL));
    compare_and_free(report, "clock", clock_records(a), clock_records(b));
    if (!same_entities) return;
    compare_order(report, a, b);
    if (!a->file.is_scene && !b->file.is_scene)
        compare_and_free(report, "next entity", next_entity(a), next_entity(b));
}

static ExitCode compare_streams(FILE *a, FILE *b) {
    char first[4096], second[sizeof first];
    size_t size = 0;
    bool same = true;
    do {
        size = fread(first, 1, sizeof first, a);
        same = fread(second, 1, sizeof second, b) == size && memcmp(first, second, size) == 0;
    } while (same && size);
    if (ferror(a) || ferror(b)) return EXIT_TROUBLE;
    return same ? EXIT_FINE : EXIT_DIFFERENT;
}

static ExitCode compare_bytes(const Save *a, const Save *b) {
    FILE *first = fopen(a->path, "rb");
    FILE *second = first ? fopen(b->path, "rb") : NULL;
    const ExitCode code = second ? compare_streams(first, second) : EXIT_TROUBLE;
    if (code == EXIT_TROUBLE)
        fprintf(stderr, "shoal: cannot compare %s with %s: %s\n", a->path, b->path,
                strerror(errno));
    if (first) fclose(first);
    if (second) fclose(second);
    return code;
}

ExitCode print_diff(const Save *a, const Save *b, uint32_t limit) {
    const ExitCode code = compare_bytes(a, b);
    if (code == EXIT_FINE) puts("same");
    if (code != EXIT_DIFFERENT) return code;
    Report report = {.limit = limit};
    compare_contents(&report, a, b);
    if (report.found > report.limit) puts("and more; raise --limit to see them");
    if (!report.found)
        puts(a->file.is_scene
                 ? "the bytes differ, but no value does: look at references that leave the scenes, "
                   "entity ids and defaults"
                 : "the bytes differ, but no value does: look at change stamps, later entity ids, "
                   "empty archetypes, defaults and the state of queries, systems and your groups");
    return code;
}
