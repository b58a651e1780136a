/* Random arguments for operations. */
#include "model.h"

record *random_record(model *run) {
    return run->state.count ? &run->state.records[roll(&run->dice, run->state.count)] : NULL;
}

shoal_entity random_dead(model *run) {
    return run->state.graves[roll(&run->dice, GRAVES)];
}

shoal_entity random_entity(model *run) {
    const record *entity = random_record(run);
    return entity && !one_in(&run->dice, 16) ? entity->handle : random_dead(run);
}

model_query *random_query(model *run) {
    return &run->state.queries[roll(&run->dice, QUERY_SLOTS)];
}

shoal_value model_value(model *run, type_index type, uint16_t key, value_bytes *storage) {
    const shoal_component component = run->real.components[type];
    if (type_is(type, IS_TAG) || (key == 0 && one_in(&run->dice, 2)))
        return shoal_default(component);
    /* The padding differs between runs whose hashes must agree. */
    value_write(type, key, (unsigned char)(run->step + run->options.workers), storage->bytes);
    return (shoal_value){component, types[type].size, storage->bytes};
}
