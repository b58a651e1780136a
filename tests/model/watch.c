/* A watch that is sometimes on. Its events must follow on from each other, and end in the value
 * that the reference has. All else must go as it does without one. */
#include "edit.h"
#include "operations.h"

#include <string.h>

static void report(const shoal_watch_event *event, void *context) {
    model *run = context;
    model_watch *watch = &run->watch;
    const size_t size = change_layout_of(watch->type).value_size;
    EXPECT(run, shoal_same(event->entity, watch->entity) && event->message[0]);
    EXPECT(run, event->component.id == run->real.components[watch->type].id);
    EXPECT(run, (event->kind != SHOAL_ADDED) == watch->present);
    EXPECT(run, event->was_enabled == watch->enabled);
    EXPECT(run, (event->before != NULL) == (size && event->kind != SHOAL_ADDED));
    EXPECT(run, (event->after != NULL) == (size && event->kind != SHOAL_REMOVED));
    if (event->before && !type_is_hashed(watch->type))
        EXPECT(run, turnover_digest(watch->type, watch->entity, event->before) == watch->digest);
    if (event->after && !type_is_hashed(watch->type))
        watch->digest = turnover_digest(watch->type, watch->entity, event->after);
    watch->present = event->kind != SHOAL_REMOVED;
    watch->enabled = event->is_enabled;
    watch->was_told = true;
}

static cell watched_cell(model *run) {
    const record *entity = reference_find(&run->state, run->watch.entity);
    return entity ? entity->cells[run->watch.type] : (cell){0};
}

static uint64_t digest_of(const model_watch *watch, uint16_t key) {
    if (!type_is(watch->type, HAS_VALUE) || type_is_hashed(watch->type)) return 0;
    value_bytes value;
    value_write(watch->type, key, 0, value.bytes);
    return turnover_digest(watch->type, watch->entity, value.bytes);
}

void watch_compare(model *run) {
    model_watch *watch = &run->watch;
    if (!watch->handle.generation) return;
    const cell now = watched_cell(run);
    const char *name = types[watch->type].name;
    EXPECT_OF(run, name, watch->present == now.present && watch->enabled == cell_enabled(&now));
    EXPECT_OF(run, name, !now.present || watch->digest == digest_of(watch, now.key));
    EXPECT_OF(run, name, watch->was_told || keys_are_alike(watch->type, watch->key, now.key));
    watch->key = now.key;
    watch->was_told = false;
}

static void begin_watch(model *run, const record *entity) {
    model_watch *watch = &run->watch;
    *watch = (model_watch){.entity = entity->handle, random_type(&run->dice, ON_ENTITY)};
    for (int tries = 0; tries < 4 && !entity->cells[watch->type].present; tries++)
        watch->type = random_type(&run->dice, ON_ENTITY);
    const cell now = watched_cell(run);
    watch->present = now.present;
    watch->enabled = cell_enabled(&now);
    watch->key = now.key;
    watch->digest = digest_of(watch, now.key);
    const shoal_watch_desc desc = {watch->entity, run->real.components[watch->type], report, run};
    ATTEMPT(run, SHOAL_OK,
            (watch->handle = shoal_watch_create(run->real.world, &desc),
             attempt_status(run, watch->handle.generation)));
}

/* In a large world little else would touch the watched entity. */
static void edit_watched(model *run) {
    run->targets[0] = run->watch.entity;
    run->target_count = 1;
    edit change = {0};
    for (int tries = 0; tries == 0 || (tries < 20 && change.type != run->watch.type); tries++) {
        change = (edit){0};
        choose_edit(run, &change);
    }
    edit_perform(run, &change, (shoal_targets){0});
}

void use_watch(model *run) {
    if (!run->watch.handle.generation) {
        if (run->state.count && one_in(&run->dice, 8)) begin_watch(run, random_record(run));
    } else if (one_in(&run->dice, 3)) {
        EXPECT(run, shoal_watch_destroy(run->real.world, run->watch.handle) == SHOAL_OK);
        run->watch.handle = (shoal_watch){0};
    } else {
        edit_watched(run);
    }
}
