/* Systems with change filters. Each is in a group of its own that frames pass over. */
#include "model.h"
#include "support/shorthand.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct name {
    char text[32];
} name;

static name name_of(const char *kind, const model_query *query) {
    name made;
    snprintf(made.text, sizeof made.text, "%s %" PRIu32, kind, query->serial);
    return made;
}

static void watch(const shoal_batch *batch, void *context) {
    model *run = context;
    const model_query *query = run->watched;
    for (uint32_t row = 0; row < batch->count; row++) {
        const record *entity = reference_find(&run->state, batch->entities[row]);
        EXPECT(run, entity && query_matches(query, entity) == row_matches(batch, row));
        run->marks[entity - run->state.records] = true;
    }
    bool told = query_has_rows(query);
    for (uint32_t i = 0; i < query->term_count && !told; i++)
        told = query->terms[i].changed && shoal_batch_changed(batch, i);
    if (told) __atomic_store_n(&run->watcher_told, true, __ATOMIC_RELAXED);
}

/* A system without rows runs at no chunk, where only resources can have changed. */
static bool has_watcher(const model_query *query) {
    return query_filters_changes(query) && (query_has_rows(query) || !query->order_changed);
}

static shoal_system group_of(model *run, const model_query *query) {
    return shoal_system_find(run->real.world, name_of("watch", query).text);
}

void watcher_install(model *run, const model_query *query) {
    if (!has_watcher(query)) return;
    shoal_world *world = run->real.world;
    const name group_name = name_of("watch", query), system_name = name_of("watcher", query);
    const shoal_system group = shoal_group_create(world, &(shoal_group_desc){group_name.text});
    EXPECT(run, shoal_system_enable(world, group, false) == SHOAL_OK);
    model_query reader = *query;
    for (uint32_t i = 0; i < reader.term_count; i++) reader.terms[i].writes = false;
    if (!query_has_rows(query)) reader.filter_count = 0, reader.group_by = NO_TYPE;
    value_bytes storage[QUERY_FILTERS];
    const shoal_system_desc desc = {system_name.text,
                                    watch,
                                    run,
                                    query_describe(run, &reader, storage),
                                    .place.group = group,
                                    .parallel = query->serial % 2};
    EXPECT(run, shoal_system_create(world, &desc).generation);
}

void watcher_remove(model *run, const model_query *query) {
    if (has_watcher(query))
        EXPECT(run, shoal_system_destroy(run->real.world, group_of(run, query)) == SHOAL_OK);
}

static void run_once(model *run, const model_query *query) {
    memset(run->marks, 0, sizeof run->marks);
    run->watched = query;
    run->watcher_told = false;
    EXPECT(run, shoal_group_run(run->real.world, group_of(run, query), 0) == SHOAL_OK);
}

void watcher_run(model *run, const model_query *query) {
    if (!has_watcher(query)) return;
    const reference *state = &run->state;
    run_once(run, query);
    EXPECT(run, !run->watcher_told || query_may_pass(state, query));
    if (!query_has_rows(query)) {
        EXPECT(run, run->watcher_told || !query_must_pass(state, query, &(record){0}));
    } else {
        for (uint32_t place = 0; place < state->count; place++) {
            const record *entity = &state->records[place];
            if (run->marks[place] || !query_matches(query, entity)) continue;
            EXPECT(run, !query_must_pass(state, query, entity));
        }
    }
    run_once(run, query);
    EXPECT(run, !run->watcher_told);
}
