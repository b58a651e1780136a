/* Exact changes on flecs: the writer announces each one, and an OnSet observer gets it at once. */
#include "changes.h"
#include "flecs_adapter.h"
#include "process.h"

static void take_changes(ecs_iter_t *rows) {
    const Extra *extras = ecs_field(rows, Extra, 0);
    for (int32_t i = 0; i < rows->count; i++)
        ((Trial *)rows->ctx)->observed += observe_change(extras[i]);
}

void flecs_side_prepare_changes(Trial *trial) {
    Flecs *flecs = trial->world;
    ecs_world_t *world = flecs->world;
    for (uint32_t i = 0; i < trial->scene->shape.count; i++)
        ecs_set_id(world, flecs->entities[i], flecs->extra, sizeof(Extra), &(Extra){i});
    flecs->query = ecs_query_init(world, &(ecs_query_desc_t){.terms = {{.id = flecs->extra}},
                                                             .cache_kind = EcsQueryCacheAll});
    if (!ecs_observer_init(world, &(ecs_observer_desc_t){.query.terms = {{.id = flecs->extra}},
                                                         .events = {EcsOnSet},
                                                         .callback = take_changes,
                                                         .ctx = trial}))
        die("flecs refused an observer");
}

/* Not in a system, where each announcement would be a command first. */
void flecs_side_run_changes(Trial *trial) {
    Flecs *flecs = trial->world;
    const uint32_t frame = ++flecs->passes;
    ecs_iter_t table = ecs_query_iter(flecs->world, flecs->query);
    while (ecs_query_next(&table)) {
        Extra *extras = ecs_field(&table, Extra, 0);
        for (int32_t i = 0, count = table.count; i < count; i++) {
            if (!changes_now(extras[i], frame)) continue;
            extras[i] = changes_next(extras[i], frame);
            ecs_modified_id(flecs->world, table.entities[i], flecs->extra);
        }
    }
}
