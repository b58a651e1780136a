/* Operations on the world as a whole. */
#include "operations.h"

static shoal_world_info inspect(model *run) {
    shoal_world_info info;
    EXPECT(run, shoal_inspect_world(run->real.world, &info) == SHOAL_OK);
    return info;
}

void trim_world(model *run) {
    const size_t bytes = inspect(run).bytes;
    ATTEMPT(run, SHOAL_OK, shoal_world_trim(run->real.world));
    EXPECT(run, inspect(run).bytes <= bytes);
    blobs_trim(run);
    blobs_compare(run);
    EXPECT(run, shoal_world_trim(run->twin.world) == SHOAL_OK);
}

void compact_world(model *run) {
    const uint32_t chunks = inspect(run).chunk_count;
    ATTEMPT(run, SHOAL_OK, shoal_world_compact(run->real.world));
    EXPECT(run, inspect(run).chunk_count <= chunks);
    run->state.restructured = ALL_QUERIES;
    compare_everything(run);
}

void query_collect_once(model *run, const model_query *query) {
    value_bytes storage[QUERY_FILTERS];
    const shoal_query_desc desc = query_describe(run, query, storage);
    model_query made = *query;
    made.handle = shoal_query_create(run->real.world, &desc);
    query_collect(run, &made);
    EXPECT(run, shoal_query_destroy(run->real.world, made.handle) == SHOAL_OK);
}

void collect_everybody(model *run) {
    const model_query all = {
        .term_count = 2,
        .terms = {{TYPE_PREFAB, SHOAL_MATCH_OPTIONAL}, {TYPE_DISABLED, SHOAL_MATCH_OPTIONAL}},
        .group_by = NO_TYPE};
    query_collect_once(run, &all);
}

void destroy_in_twin(model *run, const shoal_entity *handles, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        EXPECT(run, shoal_destroy(run->twin.world, handles[i]) == SHOAL_OK);
        record *entity = reference_find(&run->state, handles[i]);
        if (entity) reference_destroy(&run->state, entity);
    }
}

/* The twin's rows lie in another order, so it is told in which order the ids are freed. */
void clear_world(model *run) {
    collect_everybody(run);
    ATTEMPT(run, SHOAL_OK, shoal_world_clear(run->real.world));
    destroy_in_twin(run, run->targets, run->target_count);
    compare_everything(run);
}
