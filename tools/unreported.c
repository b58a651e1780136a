/* A snapshot's unreported changes. Only a world that tracks their types keeps them, and it gives
 * them up only in a frame, which changes it. So the file is loaded again, into a spare world. */
#include "records.h"
#include "text.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

#define SUFFIX ".changed"

typedef struct Listener {
    const shoal_component_desc *type; /* Null unless it is a type of records. */
    uint32_t waiting;                 /* Made before the save. They are delivered first. */
    json_t *records, *blobs;
} Listener;

static void keep_records(const void *records, uint32_t count, void *context) {
    Listener *listener = context;
    const uint32_t skipped = count < listener->waiting ? count : listener->waiting;
    listener->waiting -= skipped;
    for (size_t i = skipped; i < count; i++)
        json_array_append_new(listener->records,
                              shoal_value_to_json_(listener->type,
                                                   (const char *)records + i * listener->type->size,
                                                   listener->blobs));
}

/* The type whose changes this one is named for, or null. */
static shoal_component subject_of(shoal_world *world, const shoal_component_desc *type) {
    const size_t length = strlen(type->name), suffix = strlen(SUFFIX);
    if (type->kind != SHOAL_MESSAGE || length <= suffix ||
        strcmp(type->name + length - suffix, SUFFIX) != 0)
        return (shoal_component){0};
    char *name = memcpy(allocate_or_exit(length), type->name, length);
    name[length - suffix] = '\0';
    const shoal_component subject = shoal_component_find(world, name);
    free(name);
    return subject;
}

static bool tracks_any(const Save *save) {
    for (shoal_component each = {1}; each.id <= save->totals.component_count; each.id++)
        if (subject_of(save->world, shoal_inspect_component(save->world, each)).id) return true;
    return false;
}

static void ignore_error(const shoal_error *error, void *context) {
    (void)error, (void)context;
}

static void require(const Save *save, shoal_status status) {
    if (status == SHOAL_OK) return;
    fprintf(stderr, "shoal: %s: cannot read its unreported changes: %s\n", save->path,
            shoal_status_name(status));
    exit(EXIT_TROUBLE);
}

/* Tracking is refused for a type of the program's own that merely has such a name. */
static void listen_to(const Save *save, shoal_world *spare, shoal_component message,
                      Listener *listener) {
    const shoal_component_desc *type = shoal_inspect_component(save->world, message);
    const shoal_component subject = subject_of(spare, type);
    if (!subject.id) return;
    const shoal_component own = shoal_changed_message(spare, subject, type->type_name, type->size);
    if (!own.id) return;
    shoal_message_info info = {0};
    require(save, shoal_inspect_messages(save->world, message, &info));
    listener->type = type;
    listener->waiting = info.waiting_count;
    if (!shoal_subscribe(spare, own, keep_records, listener).generation)
        require(save, shoal_world_last_error(spare));
}

static void deliver(const Save *save, Listener *listeners) {
    const shoal_load_desc source = {.path = save->path};
    shoal_world *spare =
        shoal_world_create(&(shoal_world_desc){.on_error = ignore_error,
                                               .chunk_bytes = save->file.chunk_bytes,
                                               .chunk_rows = save->file.chunk_rows});
    require(save, spare ? shoal_file_register_types(spare, &source) : SHOAL_ERROR_OUT_OF_MEMORY);
    for (shoal_component each = {1}; each.id <= save->totals.component_count; each.id++)
        listen_to(save, spare, each, &listeners[each.id - 1]);
    require(save, shoal_snapshot_load(spare, &source, NULL));
    /* The file may have switched them off. */
    shoal_system_enable(spare, shoal_group_builtin(spare, SHOAL_GROUP_FRAME), true);
    shoal_system_enable(spare, shoal_group_builtin(spare, SHOAL_GROUP_MESSAGES), true);
    require(save, shoal_world_update(spare, 0));
    shoal_world_destroy(spare);
}

json_t *unreported_records(const Save *save, json_t *blobs) {
    json_t *all = json_object();
    if (save->file.is_scene || !tracks_any(save)) return all;
    const uint32_t count = save->totals.component_count;
    Listener *listeners = allocate_or_exit(count * sizeof *listeners);
    for (uint32_t i = 0; i < count; i++)
        listeners[i] = (Listener){.records = json_array(), .blobs = blobs};
    deliver(save, listeners);
    for (uint32_t i = 0; i < count; i++) {
        if (json_array_size(listeners[i].records))
            with_named(all, listeners[i].type->name,
                       json_pack("{sO}", "records", listeners[i].records));
        json_decref(listeners[i].records);
    }
    free(listeners);
    return all;
}
