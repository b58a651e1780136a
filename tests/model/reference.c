#include "reference.h"

#include <string.h>

void reference_copy(reference *to, const reference *from) {
    const size_t rest = offsetof(reference, places);
    memcpy(to, from, offsetof(reference, records) + from->count * sizeof(record));
    memcpy((char *)to + rest, (const char *)from + rest, sizeof *to - rest);
}

record *reference_find(reference *state, shoal_entity handle) {
    if (handle.index >= MAX_INDEX || state->places[handle.index] == 0) return NULL;
    record *entity = &state->records[state->places[handle.index] - 1];
    return entity->handle.generation == handle.generation ? entity : NULL;
}

record *reference_create(reference *state, shoal_entity handle, const cell *cells) {
    if (shoal_same(handle, (shoal_entity){0}) || handle.index >= MAX_INDEX) return NULL;
    if (state->places[handle.index] || handle.generation < state->generations[handle.index])
        return NULL;
    record *entity = &state->records[state->count++];
    *entity = (record){.handle = handle, .reordered = ALL_QUERIES, .missing = ALL_QUERIES};
    for (type_index type = 0; type < TYPE_COUNT; type++) {
        if (!cells[type].present) continue;
        entity->cells[type] = (cell){cells[type].key, .present = true, .pending = ALL_QUERIES};
        reference_announce(state, entity, type, GAINED);
    }
    state->places[handle.index] = (uint16_t)state->count;
    state->generations[handle.index] = handle.generation + 1;
    state->restructured = ALL_QUERIES;
    return entity;
}

static void bury(reference *state, shoal_entity handle) {
    record *entity = reference_find(state, handle);
    for (type_index type = 0; type < TYPE_COUNT; type++)
        if (entity->cells[type].present) reference_announce(state, entity, type, LOST);
    *entity = state->records[--state->count];
    state->places[entity->handle.index] = state->places[handle.index];
    state->places[handle.index] = 0;
    state->graves[state->deaths++ % GRAVES] = handle;
    state->restructured = ALL_QUERIES;
}

void reference_destroy(reference *state, record *entity) {
    shoal_entity members[MAX_POPULATION];
    reference_set_parent(state, entity, NULL);
    const uint32_t count = reference_subtree(state, entity->handle, members);
    for (uint32_t i = 0; i < count; i++) bury(state, members[i]);
}

void reference_announce(reference *state, const record *entity, type_index type, turnover which) {
    value_bytes value;
    const bool departs = which == LOST && type_is(type, IS_DATA | IS_SHARED) && !types[type].owns;
    if (departs) value_write(type, entity->cells[type].key, 0, value.bytes);
    state->turnovers[type][which] +=
        turnover_digest(type, entity->handle, departs ? value.bytes : NULL);
}

uint64_t turnover_digest(type_index type, shoal_entity handle, const void *value) {
    const type_info *info = &types[type];
    const uint64_t digest = XXH64(&handle, sizeof handle, 0);
    if (!value) return digest;
    value_bytes clean;
    memcpy(clean.bytes, value, info->size);
    memset(clean.bytes + info->padding_offset, 0, info->padding_size);
    return XXH64(clean.bytes, info->size, digest);
}

bool cell_enabled(const cell *component) {
    return component->present && !component->disabled;
}

const model_term *query_term(const model_query *query, type_index type) {
    for (const model_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (term->type == type && term->match != SHOAL_MATCH_LOOKUP) return term;
    return NULL;
}

static bool term_holds(const model_term *term, const cell *component) {
    switch (term->match) {
    case SHOAL_MATCH_REQUIRED:
    case SHOAL_MATCH_ANY: return cell_enabled(component);
    case SHOAL_MATCH_EXCLUDED: return !cell_enabled(component);
    case SHOAL_MATCH_DISABLED: return component->disabled;
    case SHOAL_MATCH_EVEN_DISABLED: return component->present;
    default: return true;
    }
}

static bool terms_match(const model_query *query, const record *entity) {
    bool wants_any = false, has_any = false;
    for (const model_term *term = query->terms; term < query->terms + query->term_count; term++) {
        if (type_is(term->type, IS_RESOURCE)) continue;
        const bool holds = term_holds(term, &entity->cells[term->type]);
        if (!term->alternative && !holds) return false;
        wants_any |= term->alternative;
        has_any |= term->alternative && holds;
    }
    return has_any == wants_any;
}

bool query_matches(const model_query *query, const record *entity) {
    if (entity->cells[TYPE_PREFAB].present && !query_term(query, TYPE_PREFAB)) return false;
    if (entity->cells[TYPE_DISABLED].present && !query_term(query, TYPE_DISABLED)) return false;
    if (query->group_by != NO_TYPE && !entity->cells[query->group_by].present) return false;
    for (uint32_t i = 0; i < query->filter_count; i++) {
        const cell *component = &entity->cells[query->filters[i].type];
        if (!component->present || component->key != query->filters[i].key) return false;
    }
    return terms_match(query, entity);
}

bool query_filters_changes(const model_query *query) {
    for (uint32_t i = 0; i < query->term_count; i++)
        if (query->terms[i].changed) return true;
    return query->order_changed;
}

bool query_would_race(const model_query *query) {
    for (const model_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (term->writes && (term->match == SHOAL_MATCH_LOOKUP || type_is(term->type, IS_RESOURCE)))
            return true;
    return false;
}

bool query_has_rows(const model_query *query) {
    for (const model_term *term = query->terms; term < query->terms + query->term_count; term++)
        if (term->match != SHOAL_MATCH_LOOKUP && type_is(term->type, ON_ENTITY)) return true;
    return false;
}

bool query_suits_system(const model_query *query) {
    return query_has_rows(query) && !query_filters_changes(query);
}
