/* Calls on one entity come in runs of the same kind. The last of each kind leaves here what it
 * checked and found, and one more like it goes straight to the writing. Each attempt either does
 * all that the checked call would, or changes nothing and says so. */
#ifndef SHOAL_EDIT_REPEAT_H
#define SHOAL_EDIT_REPEAT_H

#include "storage/checks.h"

enum { MOST_REPEATED_VALUES = 16 };

/* A creation with only columns and tags. It holds while the chunk is as it was left and its stamps
 * are current. */
typedef struct repeatable_creation {
    uint64_t chunk_version, clock;
    chunk *chunk;
    const chunk_layout *layout;
    uint32_t value_count;
    bool plain; /* Each value is_small or a tag, and none has entity fields or enabled bits. */
    struct repeated_value {
        uint32_t id, size, offset;
        const type *referring; /* The type, if it has entity fields. */
    } values[MOST_REPEATED_VALUES];
} repeatable_creation;

/* The addition or removal of a column or tag, between archetypes with no shared values. */
typedef struct repeatable_move {
    uint64_t chunk_version;
    edge step;
    const partition *target;
    uint32_t size;
} repeatable_move;

/* Where a type's enabled bits lie in one chunk. */
typedef struct repeatable_toggle {
    uint64_t chunk_version;
    chunk *chunk;
    const chunk_layout *layout;
    uint32_t chunk_id, id, position, bits;
} repeatable_toggle;

/* Each part is void unless its `chunk_version` is storage's. */
typedef struct repeatable_calls {
    repeatable_toggle toggle;
    repeatable_move addition, removal;
    repeatable_creation creation;
} repeatable_calls;

static inline void repeat_forget(repeatable_calls *recent) {
    recent->toggle.chunk_version = recent->creation.chunk_version = 0;
    recent->addition.chunk_version = recent->removal.chunk_version = 0;
}

/* Null if this is no repeat. `plain` is a constant; if set, so is `recent->plain`, and the loop
 * makes no call. */
static ALWAYS_INLINE shoal_entity repeat_creation(const repeatable_creation *recent, storage *store,
                                                  const shoal_value *values, uint32_t count,
                                                  bool plain) {
    if (recent->chunk_version != store->chunk_version || recent->clock != store->clock ||
        recent->value_count != count)
        return (shoal_entity){0};
    chunk *block = recent->chunk;
    const chunk_layout *layout = recent->layout;
    const uint32_t row = block->count;
    if (block->layout != layout || row + 1 >= layout->capacity ||
        block->partition->first_open != block->id || !store->records.room)
        return (shoal_entity){0};
    uint8_t *data = block->data;
    const struct repeated_value *known = recent->values;
    for (const shoal_value *value = values; value != values + count; value++, known++) {
        const size_t size = known->size;
        if (value->component.id != known->id || value->size != size) return (shoal_entity){0};
        if (!value->data) {
            if (size) return (shoal_entity){0};
            continue;
        }
        if (!size || (!plain && known->referring &&
                      check_fields_real(&(call_site){.quiet = true}, known->referring, value->data,
                                        size) != SHOAL_OK))
            return (shoal_entity){0};
        uint8_t *cell = data + known->offset + row * size;
        if (plain) {
            copy_small(cell, value->data, size);
        } else {
            copy_value(cell, value->data, size);
        }
    }
    shoal_entity *entity = (shoal_entity *)(data + layout->entities_offset) + row;
    const shoal_entity created = record_take(&store->records, block->id, row);
    *entity = created;
    block->count = row + 1;
    block->partition->room--;
    if (!plain && layout->archetype->enableable_count) chunk_recount_enabled(store, block);
    return created;
}

/* `value` has no data for a removal or a tag. */
static ALWAYS_INLINE bool repeat_move(const repeatable_move *recent, storage *store,
                                      shoal_entity entity, shoal_value value) {
    const record *found = record_find(&store->records, entity);
    if (!found || recent->chunk_version != store->chunk_version ||
        recent->step.id != value.component.id || recent->size != value.size ||
        !value.data != !value.size || !recent->target->room)
        return false;
    chunk *source = chunk_at(store, found->chunk);
    if (chunk_archetype(source) != recent->step.source) return false;
    chunk *target = partition_open_chunk(store, recent->target);
    const uint32_t row = found->row;
    if (value.size)
        copy_value(chunk_cell(target, recent->step.added, target->count), value.data, value.size);
    row_move(store, target, source, row, &recent->step, entity);
    return true;
}

static inline void remember_toggle(repeatable_toggle *recent, const storage *store, location at,
                                   uint32_t id) {
    const chunk_layout *layout = at.chunk->layout;
    *recent = (repeatable_toggle){store->chunk_version,
                                  at.chunk,
                                  layout,
                                  at.chunk->id,
                                  id,
                                  at.position,
                                  layout->places[at.position].bits};
}

static ALWAYS_INLINE bool repeat_toggle(const repeatable_toggle *recent, const storage *store,
                                        shoal_entity entity, uint32_t id, bool enabled) {
    const record *found = record_slot(&store->records, entity.index);
    if (!found || found->generation != entity.generation || found->chunk != recent->chunk_id ||
        recent->id != id || recent->chunk_version != store->chunk_version)
        return false;
    chunk *block = recent->chunk;
    if (block->layout != recent->layout) return false;
    enabled_bits *bits = (enabled_bits *)((uint8_t *)block->side + recent->bits);
    uint64_t *word = &bits->disabled[found->row / 64];
    const uint64_t before = *word;
    const uint64_t bit = (uint64_t)1 << found->row % 64;
    if (!(before & bit) == enabled) return true;
    const uint32_t disabled_count = bits->disabled_count + (enabled ? UINT32_MAX : 1);
    if (!bits->counted || disabled_count == block->count) return false;
    chunk_mark_flipped(block, recent->position, bits, enabled, storage_now(store));
    bits->disabled_count = disabled_count;
    *word = before ^ bit;
    return true;
}

#endif
