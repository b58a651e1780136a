#include "departures.h"

#include "storage/chunk.h"
#include "world/world.h"

Departures departures_observe(const Sample *sample) {
    Departures messages;
    messages.leader = SHOAL_REMOVED_MESSAGE(sample->world, LostMark, sample->leader);
    messages.opaque = SHOAL_REMOVED_MESSAGE(sample->world, LostOpaque, sample->opaque);
    messages.frozen = SHOAL_REMOVED_MESSAGE(sample->world, shoal_entity, sample->frozen);
    return messages;
}

/* The public calls would take four billion reuses of the index. */
static shoal_entity create_last_of_its_index(shoal_world *world, shoal_value value) {
    shoal_entity entity = shoal_create(world, &value, 1);
    record *aged = record_at(&world->store.records, entity.index);
    aged->generation = entity.generation = UINT32_MAX;
    chunk_entities(chunk_at(&world->store, aged->chunk))[aged->row] = entity;
    return entity;
}

void departures_populate(const Sample *sample) {
    shoal_world *world = sample->world;
    const shoal_entity survivor =
        shoal_create(world, &SHOAL_VALUE(sample->opaque, Opaque, {1, 0x7F, 0x80, 0xFF}), 1);
    shoal_entity doomed[3];
    doomed[0] = create_last_of_its_index(world, SHOAL_VALUE(sample->leader, Mark, survivor, 21));
    doomed[1] = shoal_create(world, &SHOAL_VALUE(sample->leader, Mark, doomed[0], 22), 1);
    doomed[2] = create_last_of_its_index(world, shoal_default(sample->frozen));
    departures_observe(sample);
    shoal_remove(world, survivor, sample->opaque);
    shoal_bulk_destroy(world, shoal_listed(doomed, 3));
}
