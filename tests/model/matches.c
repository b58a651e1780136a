/* Which rows a query gives, in what order and with what numbering. */
#include "model.h"
#include "support/shorthand.h"

#include <string.h>

typedef struct walk_order {
    shoal_batch previous;
    uint32_t previous_chunk, previous_end, batches;
    uint16_t group_key;
    bool groups_met[SHARED_KEYS];
} walk_order;

static void check_group(model *run, const model_query *query, const shoal_batch *batch,
                        walk_order *order) {
    const uint16_t key =
        reference_find(&run->state, batch->entities[0])->cells[query->group_by].key;
    if (order->batches && key == order->group_key) {
        EXPECT(run, batch->group_index == order->previous.group_index);
        return;
    }
    EXPECT(run, !order->groups_met[key]);
    EXPECT(run, !order->batches || batch->group_index > order->previous.group_index);
    order->groups_met[key] = true;
    order->group_key = key;
}

/* A batch is a whole chunk, or a run of rows that is as long as it can be. */
static void check_order(model *run, const model_query *query, const shoal_batch *batch,
                        walk_order *order) {
    EXPECT(run, batch->count > 0 && reference_find(&run->state, batch->entities[0]));
    shoal_chunk_info chunk;
    uint32_t row;
    EXPECT(run,
           shoal_inspect_entity(run->real.world, batch->entities[0], &chunk, &row) == SHOAL_OK);
    EXPECT(run, row + batch->count <= chunk.count && batch->chunk_index < batch->chunk_count);
    EXPECT(run, (batch->mask != NULL) == query->whole_chunks);
    if (query->whole_chunks) EXPECT(run, batch->count == chunk.count);
    if (order->batches && chunk.id == order->previous_chunk)
        EXPECT(run, row > order->previous_end && batch->chunk_index == order->previous.chunk_index);
    else if (order->batches)
        EXPECT(run, batch->chunk_index > order->previous.chunk_index);
    if (query->group_by != NO_TYPE) check_group(run, query, batch, order);
    order->previous = *batch;
    order->previous_chunk = chunk.id;
    order->previous_end = row + batch->count;
    order->batches++;
}

static void collect_rows(model *run, const model_query *query, const shoal_batch *batch) {
    for (uint32_t row = 0; row < batch->count; row++) {
        const record *entity = reference_find(&run->state, batch->entities[row]);
        EXPECT(run, entity && query_matches(query, entity) == row_matches(batch, row));
        if (!row_matches(batch, row)) continue;
        EXPECT(run, run->positions[entity - run->state.records] == 0);
        run->targets[run->target_count++] = entity->handle;
        run->positions[entity - run->state.records] = run->target_count;
    }
}

void query_collect(model *run, const model_query *query) {
    const uint32_t count = shoal_query_count(run->real.world, query->handle);
    EXPECT(run, shoal_query_is_empty(run->real.world, query->handle) == (count == 0));
    EXPECT(run, count == 0 || query_may_pass(&run->state, query));

    memset(run->positions, 0, sizeof run->positions);
    run->target_count = 0;
    walk_order order = {0};
    shoal_batch *batch;
    ATTEMPT(
        run, SHOAL_OK,
        (batch = shoal_query_begin(run->real.world, query->handle), attempt_status(run, batch)));
    while (run->target_count < count) {
        EXPECT(run, shoal_batch_next(batch));
        check_order(run, query, batch, &order);
        collect_rows(run, query, batch);
    }
    shoal_batch_end(batch);
    EXPECT(run, run->target_count == count);

    for (uint32_t place = 0; place < run->state.count; place++) {
        const record *entity = &run->state.records[place];
        if (!run->positions[place])
            EXPECT(run,
                   !(query_matches(query, entity) && query_must_pass(&run->state, query, entity)));
    }
}
