#include "changes/watch.h"

#include "base/text.h"
#include "storage/names.h"
#include <stdio.h>

typedef struct watch {
    shoal_watch_desc desc;
    const type *type;
    bool is_present, is_enabled;
    uint8_t *value, *earlier_value;
    arena arena;
} watch;

/* Takes the value as it is, and keeps the one before. */
static void look_at_value(const storage *store, watch *watched) {
    const location at = locate(store, watched->desc.entity, watched->type->id);
    uint8_t *room = watched->earlier_value;
    watched->earlier_value = watched->value;
    watched->value = room;
    watched->is_present = at.position != NO_POSITION;
    watched->is_enabled = watched->is_present && chunk_row_enabled(at.chunk, at.position, at.row);
    if (watched->is_present) read_compared_value(watched->type, at, room);
}

bool watch_create(watch_list *watches, const shoal_watch_desc *desc, shoal_watch *handle) {
    storage *store = watches->store;
    const type *component = types_get(&store->types, desc->component);
    const record_layout layout = record_layout_of(component);
    watch fresh = {*desc, component};
    fresh.value = arena_copy(store->memory, &fresh.arena, NULL, 2 * (size_t)layout.value_size + 1,
                             layout.alignment);
    watch *placed =
        fresh.value ? arena_copy(store->memory, &fresh.arena, NULL, sizeof fresh, 1) : NULL;
    if (!placed || !handles_room(store->memory, &watches->handles)) {
        arena_free(store->memory, &fresh.arena);
        return false;
    }
    fresh.earlier_value = fresh.value + layout.value_size;
    *placed = fresh;
    look_at_value(store, placed);
    handles_add(&watches->handles, placed, &handle->index, &handle->generation);
    if (watches->count++ == 0) ATOMIC_ADD(&store->busy, BUSY_WATCHED);
    return true;
}

bool watch_destroy(watch_list *watches, shoal_watch handle) {
    const watch *doomed = handles_get(&watches->handles, handle.index, handle.generation);
    if (!doomed) return false;
    arena owner = doomed->arena;
    arena_free(watches->store->memory, &owner);
    handles_remove(&watches->handles, handle.index);
    if (--watches->count == 0) ATOMIC_SUBTRACT(&watches->store->busy, BUSY_WATCHED);
    return true;
}

void watches_destroy(watch_list *watches) {
    for (uint32_t i = 0; i < watches->handles.slots.count; i++)
        watch_destroy(watches, (shoal_watch){i + 1, watches->handles.slots.items[i].generation});
    VECTOR_FREE(watches->store->memory, &watches->handles.slots);
}

static const char *verb_of(const shoal_watch_event *event, bool value_differs) {
    if (event->kind == SHOAL_ADDED) return "added";
    if (event->kind == SHOAL_REMOVED) return "removed";
    if (value_differs) return "changed";
    return event->is_enabled ? "enabled" : "disabled";
}

static void report_change(storage *store, const watch *watched, shoal_watch_event event,
                          bool value_differs) {
    char room[512];
    text message = text_in(room, sizeof room);
    text_add(&message, "'%s' of entity %s was %s in frame %llu", watched->type->desc.name,
             label_of(store, event.entity).text, verb_of(&event, value_differs),
             (unsigned long long)event.frame);
    if (event.call) text_add(&message, " by %s", event.call);
    if (event.system) text_add(&message, " %s system '%s'", event.call ? "in" : "by", event.system);
    if (!event.call && !event.system) text_add(&message, " through a pointer that was kept");
    event.message = room;
    ATOMIC_ADD(&store->busy, BUSY_CALLBACK);
    if (watched->desc.report) {
        watched->desc.report(&event, watched->desc.context);
    } else {
        (void)fprintf(stderr, "shoal: watch: %s\n", room);
    }
    ATOMIC_SUBTRACT(&store->busy, BUSY_CALLBACK);
}

static void check_watch(const watch_list *watches, watch *watched, shoal_watch_event event) {
    const bool was_present = watched->is_present;
    const bool has_value = watched->type->desc.size != 0;
    event.was_enabled = watched->is_enabled;
    look_at_value(watches->store, watched);
    event.is_enabled = watched->is_enabled;
    const bool value_differs =
        was_present && watched->is_present &&
        !compared_values_equal(watched->type, watched->earlier_value, watched->value);
    if (was_present == watched->is_present && event.was_enabled == event.is_enabled &&
        !value_differs)
        return;
    event.entity = watched->desc.entity;
    event.component = watched->desc.component;
    event.kind = watched->is_present ? SHOAL_CHANGED : SHOAL_REMOVED;
    if (!was_present) event.kind = SHOAL_ADDED;
    event.before = was_present && has_value ? watched->earlier_value : NULL;
    event.after = watched->is_present && has_value ? watched->value : NULL;
    report_change(watches->store, watched, event, value_differs);
}

void watches_check(watch_list *watches, const char *system, const char *call) {
    const shoal_watch_event cause = {
        .system = system ? system : ATOMIC_PEEK(&watches->store->errors->exclusive_system),
        .call = call,
        .frame = *watches->frame};
    for (uint32_t i = 0; i < watches->handles.slots.count; i++) {
        watch *watched = watches->handles.slots.items[i].item;
        if (watched) check_watch(watches, watched, cause);
    }
}
