/* What the reference knows of change filters.
 *
 * A query with a changed term must pass an entity that it matches if a watched value or bit of the
 * entity, or a watched resource, was written since the query's last full walk. So it must if the
 * entity has a watched type and has entered the query since. Entering is not listed way by way: it
 * is matching now after not having matched, whatever the cause. None of this depends on where rows
 * lie, so it holds across moves. */
#include "reference.h"

void reference_note_absences(reference *state, record *entity) {
    for (const model_query *query = state->queries; query < state->queries + QUERY_SLOTS; query++)
        if (query_filters_changes(query) && !query_matches(query, entity))
            entity->missing |= query->bit;
}

void reference_write_resource(reference *state, type_index type, uint16_t key) {
    state->resources[type].key = key;
    state->resources[type].pending = state->touched[type] = ALL_QUERIES;
}

bool query_must_pass(const reference *state, const model_query *query, const record *entity) {
    query_set pending = query->order_changed ? entity->reordered : 0;
    for (const model_term *term = query->terms; term < query->terms + query->term_count; term++) {
        if (!term->changed) continue;
        if (type_is(term->type, IS_RESOURCE))
            pending |= state->resources[term->type].pending;
        else if (entity->cells[term->type].present)
            pending |= entity->cells[term->type].pending | entity->missing;
    }
    return (pending & query->bit) || !query_filters_changes(query);
}

bool query_may_pass(const reference *state, const model_query *query) {
    query_set touched = state->restructured;
    for (const model_term *term = query->terms; term < query->terms + query->term_count; term++) {
        if (term->changed) touched |= state->touched[term->type];
        if (term->match != SHOAL_MATCH_LOOKUP) touched |= state->flipped[term->type];
    }
    return (touched & query->bit) || !query_filters_changes(query);
}

static void assign(query_set *set, query_set bit, bool member) {
    *set = (query_set)(member ? *set | bit : *set & ~bit);
}

void query_set_pending(reference *state, const model_query *query, bool pending) {
    assign(&state->restructured, query->bit, pending);
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        assign(&state->touched[type], query->bit, pending);
        assign(&state->flipped[type], query->bit, pending);
        assign(&state->resources[type].pending, query->bit, pending);
    }
    for (record *entity = state->records; entity < state->records + state->count; entity++) {
        assign(&entity->reordered, query->bit, pending);
        assign(&entity->missing, query->bit, pending);
        for (uint32_t i = 0; i < query->term_count; i++) {
            cell *component = &entity->cells[query->terms[i].type];
            assign(&component->pending, query->bit, pending && component->present);
        }
    }
}

void query_note_absences(reference *state, const model_query *query) {
    if (!query_filters_changes(query)) return;
    for (record *entity = state->records; entity < state->records + state->count; entity++)
        if (!query_matches(query, entity)) entity->missing |= query->bit;
}
