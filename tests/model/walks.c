/* Operations that go through a query to its end, on one thread or on all workers. */
#include "operations.h"
#include "visit.h"

#include <string.h>

static visit begin_visit(model *run) {
    visit plan = {run, random_query(run)};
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
    if (type_is(type, IS_DATA)) {
        value_bytes storage;
        const shoal_value value = model_value(run, type, component->key, &storage);
        EXPECT(run, shoal_set(run->twin.world, entity->handle, value) == SHOAL_OK);
    }
    if (types[type].enableable)
        EXPECT(run, shoal_enable(run->twin.world, entity->handle, handle, !component->disabled) ==
                        SHOAL_OK);
}

static void end_visit(model *run, const visit *plan) {
    const model_query *query = plan->query;
    for (uint32_t place = 0; place < run->state.count; place++)
        EXPECT(run, run->marks[place] == (run->positions[place] != 0));
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (!(plan->writing >> i & 1) || run->target_count == 0) continue;
        const model_term *term = &query->terms[i];
        run->state.touched[term->type] = ALL_QUERIES;
        for (uint32_t place = 0; place < run->state.count; place++)
            if (run->marks[place] || term->match == SHOAL_MATCH_LOOKUP)
                copy_to_twin(run, &run->state.records[place], term->type);
    }
    /* With change filters, a repeat must now see nothing. */
    query_set_pending(&run->state, query, false);
    query_collect(run, query);
}

void walk_query(model *run) {
    visit plan = begin_visit(run);
    shoal_batch *batch = shoal_query_begin(run->real.world, plan.query->handle);
    EXPECT(run, batch);
    while (shoal_batch_next(batch)) visit_batch(batch, &plan);
    end_visit(run, &plan);
}

static bool would_race(const model_query *query) {
    for (const model_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (term->writes && (term->match == SHOAL_MATCH_LOOKUP || type_is(term->type, IS_RESOURCE)))
            return true;
    return false;
}

void run_query(model *run) {
    visit plan = begin_visit(run);
    const shoal_status expected = would_race(plan.query) ? SHOAL_ERROR_UNSAFE_PARALLEL : SHOAL_OK;
    ATTEMPT(run, expected,
            shoal_query_run(run->real.world, plan.query->handle, visit_batch, &plan));
    if (expected == SHOAL_OK) end_visit(run, &plan);
}
