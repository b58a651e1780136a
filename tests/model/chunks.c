#include "model.h"

shoal_chunk_info record_chunk(model *run, const record *entity) {
    shoal_chunk_info chunk;
    uint32_t row;
    EXPECT(run, shoal_inspect_entity(run->real.world, entity->handle, &chunk, &row) == SHOAL_OK);
    EXPECT(run, row < chunk.count && shoal_same(chunk.entities[row], entity->handle));
    return chunk;
}

record *chunk_member(model *run, const shoal_chunk_info *chunk, uint32_t row) {
    record *member = reference_find(&run->state, chunk->entities[row]);
    EXPECT(run, member);
    return member;
}

void chunk_write(model *run, const record *entity, uint16_t key, query_set unaware) {
    const shoal_chunk_info chunk = record_chunk(run, entity);
    for (uint32_t row = 0; row < chunk.count; row++) {
        cell *bounds = &chunk_member(run, &chunk, row)->cells[TYPE_BOUNDS];
        bounds->key = key;
        bounds->pending |= unaware;
    }
    run->state.touched[TYPE_BOUNDS] |= unaware;
}

/* An occupied chunk keeps its value; a new one has what one of those who came brought. */
static uint16_t explain_value(model *run, const shoal_chunk_info *chunk, const uint8_t *arrivals) {
    const void *value = shoal_get(run->real.world, chunk->entities[0],
                                  run->real.components[TYPE_BOUNDS], types[TYPE_BOUNDS].size);
    bool explained = false;
    uint16_t key = 0;
    for (uint32_t row = 0; row < chunk->count; row++) {
        const record *member = chunk_member(run, chunk, row);
        const arrival how = arrivals[member - run->state.records];
        const uint16_t brought = member->cells[TYPE_BOUNDS].key;
        if (how == ARRIVAL_NONE) {
            EXPECT(run, value_is(TYPE_BOUNDS, brought, value));
            return brought;
        }
        if (how != ARRIVAL_WITH_VALUE && value_is(TYPE_BOUNDS, 0, value)) explained = true;
        if (how != ARRIVAL_FRESH && value_is(TYPE_BOUNDS, brought, value)) {
            explained = true;
            key = brought;
        }
    }
    EXPECT(run, explained);
    return key;
}

void chunks_settle(model *run, const uint8_t *arrivals) {
    bool settled[MAX_POPULATION] = {0};
    for (uint32_t place = 0; place < run->state.count; place++) {
        const record *entity = &run->state.records[place];
        if (!arrivals[place] || settled[place] || !entity->cells[TYPE_BOUNDS].present) continue;
        const shoal_chunk_info chunk = record_chunk(run, entity);
        chunk_write(run, entity, explain_value(run, &chunk, arrivals), 0);
        for (uint32_t row = 0; row < chunk.count; row++)
            settled[chunk_member(run, &chunk, row) - run->state.records] = true;
    }
}
