/* The usual case of each call on one entity, with nothing to allocate, send or report.
 *
 * These remember nothing, so they are as quick for a game's mixture of calls as for one that
 * repeats. Each either does all that the checked call would, or changes nothing and says so. */
#ifndef SHOAL_EDIT_QUICK_H
#define SHOAL_EDIT_QUICK_H

#include "storage/checks.h"

static inline bool holds_placeholder(const type *component, const void *value) {
    for (uint32_t field = 0; field < component->entity_offsets.count; field++) {
        if (is_placeholder(type_entity_field(component, value, 0, field))) return true;
    }
    return false;
}

/* What a cell gets for a value, or null if it takes the checked call to tell. */
static ALWAYS_INLINE const void *cell_contents(const type *component, const shoal_value *value,
                                               size_t size, bool may_refer) {
    if (!value->data) return value->size ? NULL : component->empty_cell;
    if (value->size != size || (may_refer && holds_placeholder(component, value->data)))
        return NULL;
    return value->data;
}

/* Where a row of an archetype without shared values goes. Null if there is no room. */
static ALWAYS_INLINE chunk *chunk_with_room(const storage *store, const archetype *shape) {
    if (!shape->first_partition || archetype_shared_count(shape)) return NULL;
    const uint32_t open = partition_at(store, shape->first_partition)->first_open;
    return open ? chunk_at(store, open) : NULL;
}

static ALWAYS_INLINE bool archetype_has_hash(const void *shape, const void *hash) {
    return ((const archetype *)shape)->set_hash == *(const uint64_t *)hash;
}

/* Null unless the values are sound, and their archetype exists and is only columns and tags. */
static ALWAYS_INLINE const archetype *
plain_archetype_of(const storage *store, const shoal_value *values, uint32_t count) {
    uint64_t hash = 0;
    uint32_t wrong_sizes = 0;
    for (const shoal_value *value = values; value != values + count; value++) {
        const type *component = types_get(&store->types, value->component);
        if (!component) return NULL;
        hash += component->set_hash;
        wrong_sizes |= value->size ^ (value->data ? component->desc.size : 0);
    }
    const archetype *shape = hash_set_find(&store->archetype_set, hash, archetype_has_hash, &hash);
    if (!shape || wrong_sizes || shape->count != count || shape->chunk_end != shape->column_end ||
        shape->traits & ~(uint32_t)(SENDS_REMOVED | HAS_LINKS))
        return NULL;
    for (uint32_t i = 0; shape->refers && i < count; i++) {
        const type *component = store->types.by_id.items[values[i].component.id];
        if (values[i].data &&
            (!component->is_plain || holds_placeholder(component, values[i].data)))
            return NULL;
    }
    return shape;
}

/* Null if it takes the checked call. */
static ALWAYS_INLINE shoal_entity create_quickly(storage *store, const shoal_value *values,
                                                 uint32_t count) {
    const archetype *shape =
        count <= SHOAL_MAX_TYPES_PER_ENTITY ? plain_archetype_of(store, values, count) : NULL;
    chunk *block = shape ? chunk_with_room(store, shape) : NULL;
    if (!block || !store->records.room || store->records.live >= SHOAL_MAX_ENTITIES)
        return (shoal_entity){0};
    const chunk_layout *layout = block->layout;
    const position_map positions = layout->positions;
    const uint32_t stamped_end = shape->stamped_end;
    const uint64_t now = storage_now(store);
    const uint32_t row = block->count;
    uint64_t *stamps = chunk_stamp(block, 0);
    uint8_t *data = block->data;
    for (const shoal_value *value = values; value != values + count; value++) {
        const uint32_t position = position_find(positions, value->component.id);
        /* Another set of types with the same hash. The row does not count yet. */
        if (position == NO_POSITION) return (shoal_entity){0};
        if (position >= stamped_end) continue;
        stamps[position] = now;
        const size_t size = layout->places[position].size;
        uint8_t *cell = data + layout->places[position].offset + row * size;
        /* A row is a store to each column, too many streams for the processor to follow. */
        PREFETCH(cell + (size_t)2 * CACHE_LINE);
        copy_value(cell, value->data ? value->data : shape->types[position]->empty_cell, size);
    }
    const shoal_entity created = record_take(&store->records, block->id, row);
    chunk_entities(block)[row] = created;
    rows_added(store, block, 1);
    return created;
}

/* Adds a column or a tag that the entity lacks or, unless `adds`, removes one that it has. */
static ALWAYS_INLINE bool move_quickly(storage *store, shoal_entity entity,
                                       const shoal_value *value, bool adds) {
    const record *found = record_find(&store->records, entity);
    const type *component = types_get(&store->types, value->component);
    if (!found || !component || !component->is_plain ||
        type_observer(component, adds ? ADDITION : REMOVAL))
        return false;
    chunk *source = chunk_at(store, found->chunk);
    const edge *step = edge_find(store, chunk_archetype(source), component);
    chunk *target =
        step && (step->added != NO_POSITION) == adds ? chunk_with_room(store, step->target) : NULL;
    if (!target) return false;
    if (adds) {
        const size_t size = component->desc.size;
        const void *contents = cell_contents(component, value, size, true);
        if (!contents) return false;
        if (size) copy_value(chunk_cell(target, step->added, target->count), contents, size);
    }
    row_move(store, target, source, found->row, step, entity);
    return true;
}

static ALWAYS_INLINE bool enable_quickly(storage *store, shoal_entity entity, uint32_t id,
                                         bool enabled) {
    const location at = locate(store, entity, id);
    if (at.position == NO_POSITION || !at.chunk->layout->places[at.position].bits) return false;
    chunk_enable_row(store, at.chunk, at.position, at.row, enabled, storage_now(store));
    return true;
}

/* A data value, marked as written. Null if it is absent or the entity dead. */
static ALWAYS_INLINE void *cell_to_write(const storage *store, const type *component,
                                         shoal_entity entity, uint64_t stamp) {
    const location at = locate(store, entity, component->id);
    if (at.position == NO_POSITION) return NULL;
    chunk_mark_written(at.chunk, at.position, stamp);
    return chunk_cell(at.chunk, at.position, at.row);
}

#endif
