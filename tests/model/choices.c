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

shoal_entity random_parent(model *run) {
    shoal_entity handle = random_entity(run);
    for (uint32_t tries = one_in(&run->dice, 4) ? 0 : 30; tries > 0; tries--) {
        const record *entity = reference_find(&run->state, handle);
        if (entity && reference_find(&run->state, entity->first_child)) break;
        handle = random_entity(run);
    }
    return handle;
}

shoal_entity random_relative(model *run, shoal_entity handle) {
    const record *entity = reference_find(&run->state, handle);
    while (entity && reference_find(&run->state, entity->parent) && !one_in(&run->dice, 4))
        entity = reference_find(&run->state, entity->parent);
    if (!entity) return handle;
    shoal_entity members[MAX_POPULATION];
    return members[roll(&run->dice, reference_subtree(&run->state, entity->handle, members))];
}

shoal_value model_value(model *run, type_index type, uint16_t key, value_bytes *storage) {
    const shoal_component component = run->real.components[type];
    if (type_is(type, IS_TAG) || (key == 0 && one_in(&run->dice, 2)))
        return shoal_default(component);
    /* The padding differs between runs whose hashes must agree. */
    const uint32_t size =
        value_write(type, key, (unsigned char)(run->step + run->options.workers), storage->bytes);
    return (shoal_value){component, size, storage->bytes};
}
