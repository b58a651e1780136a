#include "commands.h"
#include "records.h"
#include "text.h"
#include "json/values.h"

#include <stdlib.h>

static void print_line(json_t *record) {
    json_dumpf(record, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(record);
}

/* A line for each member of `records`, which starts with the member's name under `label`. */
static void print_each(const char *label, json_t *records) {
    const char *name = NULL;
    json_t *record = NULL;
    json_object_foreach(records, name, record) {
        json_t *line = json_pack("{ss}", label, name);
        json_object_update(line, record);
        print_line(line);
    }
    json_decref(records);
}

static void print_blobs(const Save *save, json_t *blobs) {
    for (void *at = json_object_iter(blobs); at; at = json_object_iter_next(blobs, at)) {
        const char *name = json_object_iter_key(at);
        size_t size = 0;
        const void *bytes =
            shoal_blob_get(save->world, (shoal_blob){strtoull(name, NULL, 16)}, &size);
        print_line(json_pack("{ss so}", "blob", name, "value",
                             bytes ? shoal_bytes_to_json_(bytes, size) : json_null()));
    }
}

void print_dump(const Save *save) {
    json_t *blobs = json_object();
    print_line(file_record(save));
    print_each("type", type_records(save));
    print_each("clock", clock_records(save));
    print_each("resource", resource_records(save, blobs));
    print_each("message", message_records(save, blobs));
    print_each("unreported", unreported_records(save, blobs));
    for (uint32_t i = 0; i < save->totals.entity_count && !ferror(stdout); i++) {
        json_t *line = place_record(save->places[i]);
        json_object_update_new(line, entity_record(save, save->places[i].entity, blobs));
        print_line(line);
    }
    print_blobs(save, blobs);
    json_decref(blobs);
}
