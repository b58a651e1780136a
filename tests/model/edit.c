#include "edit.h"

#include <string.h>

static shoal_status call_single(model *run, subject *side, const edit *change, shoal_value value,
                                shoal_entity entity) {
    shoal_world *world = side->world;
    owned_value room;
    if ((change->verb == VERB_ADD || change->verb == VERB_SET) && !change->donor.generation)
        value = offer_value(run, side, value, entity.index, &room);
    switch (change->verb) {
    case VERB_DESTROY: return shoal_destroy(world, entity);
    case VERB_ADD: return shoal_add(world, entity, value);
    case VERB_REMOVE: return shoal_remove(world, entity, value.component);
    case VERB_SET: return shoal_set(world, entity, value);
    default: return shoal_enable(world, entity, value.component, change->enabled);
    }
}

static shoal_status call_real(model *run, const edit *change, shoal_targets targets) {
    shoal_world *world = run->real.world;
    shoal_value value = change->value;
    uint32_t count;
    if (reference_find(&run->state, change->donor))
        value.data = subject_value(&run->real, change->donor, change->type, &count);
    if (!change->bulk) return call_single(run, &run->real, change, value, run->targets[0]);
    switch (change->verb) {
    case VERB_DESTROY: return shoal_bulk_destroy(world, targets);
    case VERB_ADD: return shoal_bulk_add(world, targets, value);
    case VERB_REMOVE: return shoal_bulk_remove(world, targets, value.component);
    case VERB_SET: return shoal_bulk_set(world, targets, value);
    default: return shoal_bulk_enable(world, targets, value.component, change->enabled);
    }
}

shoal_status edit_expected_status(model *run, const edit *change) {
    if (change->verb == VERB_DESTROY || change->verb == VERB_REMOVE) return SHOAL_OK;
    for (uint32_t i = 0; i < run->target_count; i++) {
        const record *entity = reference_find(&run->state, run->targets[i]);
        if (!entity && !change->bulk) return SHOAL_ERROR_DEAD_ENTITY;
        if (entity && change->verb != VERB_ADD && !entity->cells[change->type].present)
            return SHOAL_ERROR_MISSING_COMPONENT;
    }
    return SHOAL_OK;
}

static bool overwrites(const edit *change) {
    return change->verb == VERB_SET || (change->verb == VERB_ADD && change->value.data);
}

/* Whether the edit takes the entity out of its chunk. */
static bool moves(const edit *change, const record *entity) {
    const cell *component = &entity->cells[change->type];
    if (change->verb == VERB_DESTROY) return true;
    if (change->verb == VERB_REMOVE) return component->present;
    if (!component->present) return true;
    return type_is(change->type, IS_SHARED) && overwrites(change) && component->key != change->key;
}

static arrival arrival_by(const edit *change) {
    if (type_is(change->type, IS_CHUNK)) return ARRIVAL_FRESH;
    if (!type_is(change->type, IS_SHARED)) return ARRIVAL_WITH_VALUE;
    return change->bulk ? ARRIVAL_EITHER : ARRIVAL_FRESH;
}

/* Marks all who are in a chunk that is about to lose a row. */
static void mark_departures(model *run, const edit *change) {
    memset(run->marks, 0, sizeof run->marks);
    for (uint32_t i = 0; i < run->target_count; i++) {
        const record *entity = reference_find(&run->state, run->targets[i]);
        if (!entity || run->marks[entity - run->state.records] || !moves(change, entity)) continue;
        const shoal_chunk_info chunk = record_chunk(run, entity);
        for (uint32_t row = 0; row < chunk.count; row++)
            run->marks[chunk_member(run, &chunk, row) - run->state.records] = true;
    }
}

static void edit_record(reference *state, const edit *change, record *entity) {
    cell *component = &entity->cells[change->type];
    if (change->verb != VERB_DESTROY) reference_note_absences(state, entity);
    if (change->verb == VERB_DESTROY) {
        reference_destroy(state, entity);
    } else if (change->verb == VERB_REMOVE) {
        if (component->present) reference_announce(state, entity, change->type, LOST);
        *component = (cell){0};
    } else if (change->verb == VERB_ENABLE) {
        if (component->disabled == change->enabled)
            component->pending = state->flipped[change->type] = ALL_QUERIES;
        component->disabled = !change->enabled;
    } else if (!component->present || overwrites(change)) {
        if (moves(change, entity) || !type_is(change->type, IS_SHARED))
            component->pending = ALL_QUERIES;
        if (!component->present) reference_announce(state, entity, change->type, GAINED);
        component->present = true;
        component->key = change->key;
    }
}

void edit_twin_and_reference(model *run, const edit *change, uint8_t *arrivals) {
    for (uint32_t i = 0; i < run->target_count; i++) {
        record *entity = reference_find(&run->state, run->targets[i]);
        if (!entity) continue;
        EXPECT(run,
               call_single(run, &run->twin, change, change->value, entity->handle) == SHOAL_OK);
        if (change->verb != VERB_DESTROY && moves(change, entity)) {
            arrivals[entity - run->state.records] = (uint8_t)arrival_by(change);
            run->state.restructured = ALL_QUERIES;
        }
        edit_record(&run->state, change, entity);
        run->state.touched[change->type] = ALL_QUERIES;
    }
}

static void overwrite_chunks(model *run, uint16_t key) {
    uint32_t last_chunk = UINT32_MAX;
    for (uint32_t i = 0; i < run->target_count; i++) {
        const record *entity = reference_find(&run->state, run->targets[i]);
        if (!entity || record_chunk(run, entity).id == last_chunk) continue;
        last_chunk = record_chunk(run, entity).id;
        chunk_write(run, entity, key, ALL_QUERIES);
    }
}

void edit_perform(model *run, const edit *change, shoal_targets bulk) {
    const shoal_status expected = edit_expected_status(run, change);
    if (expected == SHOAL_OK) mark_departures(run, change);
    ATTEMPT(run, expected, call_real(run, change, bulk));
    if (expected == SHOAL_OK) {
        for (uint32_t place = 0; place < run->state.count; place++)
            if (run->marks[place]) run->state.records[place].reordered = ALL_QUERIES;
        uint8_t arrivals[MAX_POPULATION] = {0};
        edit_twin_and_reference(run, change, arrivals);
        if (type_is(change->type, IS_CHUNK) && overwrites(change))
            overwrite_chunks(run, change->key);
        else
            chunks_settle(run, arrivals);
    }
    for (uint32_t i = 0; i < run->target_count; i++) compare_entity(run, run->targets[i]);
}
