/* Operations that go through a query to its end, on one thread or on all workers. */
#include "operations.h"
#include "support/shorthand.h"
#include "visit.h"

#include <string.h>

static visit begin_visit(model *run, const model_query *query) {
    visit plan = {run, query};
    plan.salt = roll(&run->dice, UINT32_MAX);
    for (uint32_t i = 0; i < plan.query->term_count; i++)
        if (plan.query->terms[i].writes && !one_in(&run->dice, 4)) plan.writing |= 1U << i;
    query_collect(run, plan.query);
    memset(run->marks, 0, sizeof run->marks);
    return plan;
}

static void copy_to_twin(model *run, const record *entity, type_index type) {
    const cell *component = &entity->cells[type];
    const shoal_component handle = run->twin.components[type];
    if (!component->present) return;
    if (type_is(type, IS_DATA | IS_BUFFER)) {
        value_bytes storage;
        const shoal_value value = model_value(run, type, component->key, &storage);
        EXPECT(run, shoal_set(run->twin.world, entity->handle, value) == SHOAL_OK);
    }
    if (types[type].enableable)
        EXPECT(run, shoal_enable(run->twin.world, entity->handle, handle, !component->disabled) ==
                        SHOAL_OK);
}

/* A flip is known by chunk. One of an alternative's type may have let a row in, so it may count
 * as entering even for the query that made it. */
static void note_own_flips(model *run, const visit *plan) {
    for (uint32_t i = 0; i < plan->query->term_count && run->target_count; i++) {
        const model_term *term = &plan->query->terms[i];
        if (plan->writing >> i & 1 && term->alternative && types[term->type].enableable)
            run->state.flipped[term->type] |= plan->query->bit;
    }
}

static void end_visit(model *run, const visit *plan) {
    const model_query *query = plan->query;
    for (uint32_t place = 0; place < run->state.count; place++)
        EXPECT(run, run->marks[place] == (run->positions[place] != 0));
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (!(plan->writing >> i & 1) || run->target_count == 0) continue;
        const model_term *term = &query->terms[i];
        run->state.touched[term->type] = ALL_QUERIES;
        if (term->type == TYPE_OPTIONS) history_note_options_write(&run->past);
        if (types[term->type].enableable) run->state.flipped[term->type] = ALL_QUERIES;
        for (uint32_t place = 0; place < run->state.count; place++)
            if (run->marks[place] || term->match == SHOAL_MATCH_LOOKUP)
                copy_to_twin(run, &run->state.records[place], term->type);
    }
    /* With change filters, a repeat must now see nothing. */
    watcher_run(run, query);
    query_set_pending(&run->state, query, false);
    query_note_absences(&run->state, query);
    note_own_flips(run, plan);
    query_collect(run, query);
}

void walk_query(model *run) {
    visit plan = begin_visit(run, random_query(run));
    shoal_batch *batch = shoal_query_begin(run->real.world, plan.query->handle);
    EXPECT(run, batch);
    while (shoal_batch_next(batch)) visit_batch(batch, &plan);
    end_visit(run, &plan);
}

void run_query(model *run) {
    visit plan = begin_visit(run, random_query(run));
    const shoal_status expected =
        query_would_race(plan.query) ? SHOAL_ERROR_UNSAFE_PARALLEL : SHOAL_OK;
    ATTEMPT(run, expected,
            shoal_query_run(run->real.world, plan.query->handle, visit_batch, &plan));
    if (expected == SHOAL_OK) end_visit(run, &plan);
}

static void count_rows(const shoal_batch *batch, void *context) {
    __atomic_fetch_add((uint32_t *)context, batch->count, __ATOMIC_RELAXED);
}

/* A plain write to a resource would race; a disjoint or a waived one is let through. */
void run_with_resource(model *run) {
    shoal_world *world = run->real.world;
    const shoal_component resource = run->real.components[random_type(&run->dice, IS_RESOURCE)];
    const shoal_term terms[] = {shoal_writes(resource), shoal_writes_disjoint(resource),
                                shoal_waived(shoal_writes(resource))};
    const uint32_t chosen = roll(&run->dice, LENGTH(terms));
    const shoal_query query =
        QUERY(world, terms[chosen], shoal_optional(shoal_reads(shoal_prefab_tag())),
              shoal_optional(shoal_reads(shoal_disabled_tag())));
    uint32_t rows = 0;
    ATTEMPT(run, chosen ? SHOAL_OK : SHOAL_ERROR_UNSAFE_PARALLEL,
            shoal_query_run(world, query, count_rows, &rows));
    EXPECT(run, rows == (chosen ? run->state.count : 0));
    EXPECT(run, shoal_query_destroy(world, query) == SHOAL_OK);
}

shoal_system system_create(model *run, shoal_system_desc desc, shoal_status expected) {
    if (!desc.name) desc.name = run->operation;
    shoal_system handle;
    ATTEMPT(run, expected,
            (handle = shoal_system_create(run->real.world, &desc),
             attempt_status(run, handle.index || handle.generation)));
    return handle;
}

shoal_system_desc row_system(model *run, const model_query *query, value_bytes *storage) {
    shoal_system_desc desc = {.query = query_describe(run, query, storage),
                              .parallel = !query_would_race(query)};
    desc.query.first_rows = true;
    return desc;
}

uint32_t matching_rows(const shoal_batch *batch) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < batch->count; row++) count += row_matches(batch, row);
    return count;
}

void run_system(model *run) {
    const model_query *query = random_query(run);
    if (!query_suits_system(query)) return;
    visit plan = begin_visit(run, query);
    value_bytes storage[QUERY_FILTERS];
    shoal_system_desc desc = {
        .run = visit_batch, .context = &plan, .query = query_describe(run, query, storage)};
    desc.parallel = one_in(&run->dice, 2);
    const bool refused = desc.parallel && query_would_race(query);
    const shoal_system handle =
        system_create(run, desc, refused ? SHOAL_ERROR_UNSAFE_PARALLEL : SHOAL_OK);
    if (refused) return;
    ATTEMPT(run, SHOAL_OK, shoal_world_update(run->real.world, 0));
    EXPECT(run, shoal_system_destroy(run->real.world, handle) == SHOAL_OK);
    end_visit(run, &plan);
}
