#include "storage/chunk.h"

#include "storage/type_index.h"

uint64_t *side_allocate(storage *store, const chunk_layout *layout) {
    uint64_t *side = block_allocate(&store->blocks, layout->side_class);
    return side ? memset(side, 0, layout->side_bytes) : NULL;
}

static void *join_strip(storage *store, chunk *block, archetype *shape) {
    uint32_t slot;
    void *strip = strip_take(&store->blocks, shape->strip_signature, &slot);
    if (strip) block->layout = shape->slot_layouts[slot];
    return strip;
}

bool chunk_allocate_blocks(storage *store, chunk *block, archetype *shape, uint32_t size_class,
                           uint32_t peers) {
    const uint32_t slots = strip_slots(&store->blocks);
    const bool joins = size_class == store->blocks.standard_class && peers >= slots;
    block->layout = layout_get(store, shape, size_class);
    if (!block->layout || (joins && !layout_prepare_slots(store, shape))) return false;
    block->data = joins ? join_strip(store, block, shape) : NULL;
    if (!block->data) block->data = block_allocate(&store->blocks, size_class);
    block->side = block->data ? side_allocate(store, block->layout) : NULL;
    if (!block->side) chunk_free_blocks(store, block);
    return block->side != NULL;
}

void chunk_free_blocks(storage *store, const chunk *block) {
    if (block->data && block->layout->slot != NO_SLOT) {
        strip_release(&store->blocks, block->data, block->layout->slot);
    } else {
        block_free(&store->blocks, block->data, block->layout->data_class);
    }
    block_free(&store->blocks, block->side, block->layout->side_class);
}

chunk *chunk_create(storage *store, archetype *shape, uint32_t size_class, uint32_t rows) {
    const uint32_t peers = shape->standard_chunks + (uint32_t)((uint64_t)rows * shape->row_bytes >>
                                                               store->blocks.standard_class);
    const uint32_t id = chunk_id_take(store);
    if (!id) return NULL;
    chunk *block = chunk_at(store, id);
    *block = (chunk){.id = id};
    if (chunk_allocate_blocks(store, block, shape, size_class, peers)) return block;
    table_release(&store->chunks, id);
    return NULL;
}

static void count_enabled_chunk(storage *store, type *component, bool counted) {
    const uint32_t before = ATOMIC_ADD(&component->enabled_chunks, counted ? 1 : UINT32_MAX);
    if (before == !counted) ATOMIC_ADD(&store->activity, 1);
}

static void set_counted(storage *store, type *component, enabled_bits *bits, bool counted) {
    if (bits->counted == counted) return;
    bits->counted = counted;
    count_enabled_chunk(store, component, counted);
}

void chunk_recount_enabled(storage *store, const chunk *block) {
    const archetype *shape = chunk_archetype(block);
    for (uint32_t i = 0; i < shape->enableable_count; i++) {
        enabled_bits *bits = chunk_bits(block, shape->enableable[i]);
        set_counted(store, shape->types[shape->enableable[i]], bits,
                    block->count > bits->disabled_count);
    }
}

void chunk_enable_rows(storage *store, chunk *block, uint32_t position, row_run rows, bool enabled,
                       uint64_t stamp) {
    enabled_bits *bits = chunk_bits(block, position);
    uint32_t flipped = 0;
    for (uint32_t row = rows.first, end = rows.first + rows.count; row < end;) {
        const uint32_t span = min_u32(end - row, 64 - row % 64);
        uint64_t *word = &bits->disabled[row / 64];
        const uint64_t flips = (enabled ? *word : ~*word) & UINT64_MAX >> (64 - span) << row % 64;
        *word ^= flips;
        flipped += count_bits(flips);
        row += span;
    }
    if (flipped == 0) return;
    bits->disabled_count += enabled ? -flipped : flipped;
    chunk_mark_flipped(block, position, bits, enabled, stamp);
    const bool any_enabled = block->count > bits->disabled_count;
    if (any_enabled != bits->counted)
        set_counted(store, chunk_archetype(block)->types[position], bits, any_enabled);
}

/* Each step is one atomic operation whose effects add up in any order. */
void chunk_enable_shared_row(storage *store, chunk *block, uint32_t position, uint32_t row,
                             bool enabled, uint64_t stamp) {
    enabled_bits *bits = chunk_bits(block, position);
    uint64_t *word = &bits->disabled[row / 64];
    const uint64_t bit = (uint64_t)1 << row % 64;
    uint64_t before = ATOMIC_PEEK(word);
    do {
        if (!(before & bit) == enabled) return;
    } while (!ATOMIC_REPLACE(word, &before, before ^ bit));
    chunk_mark_flipped(block, position, bits, enabled, stamp);
    const uint32_t more_enabled = enabled ? 1 : UINT32_MAX;
    const uint32_t were_disabled = ATOMIC_SUBTRACT(&bits->disabled_count, more_enabled);
    if (were_disabled + !enabled != block->count) return;
    ATOMIC_ADD(&bits->counted, more_enabled);
    count_enabled_chunk(store, chunk_archetype(block)->types[position], enabled);
}

void chunk_destroy(storage *store, chunk *block) {
    chunk_update_indices(block, false);
    block->count = 0;
    chunk_recount_enabled(store, block);
    chunk_free_blocks(store, block);
    table_release(&store->chunks, block->id);
}

void chunk_copy_columns(const chunk *to, const chunk *from) {
    for (uint32_t i = 0; i < chunk_archetype(from)->column_end; i++)
        memcpy(chunk_cell(to, i, 0), chunk_cell(from, i, 0),
               (size_t)from->count * from->layout->places[i].size);
    memcpy(chunk_entities(to), chunk_entities(from), from->count * sizeof(shoal_entity));
}

void chunk_copy_side_of(const chunk *to, uint32_t position, const chunk *from, uint32_t source) {
    const shoal_component_desc *desc = &chunk_archetype(to)->types[position]->desc;
    enabled_bits *bits = chunk_bits(to, position);
    *chunk_stamp(to, position) = *chunk_stamp(from, source);
    if (bits)
        memcpy(bits, chunk_bits(from, source),
               sizeof *bits + bits_words(from->count) * sizeof(uint64_t));
    if (desc->kind == SHOAL_CHUNK)
        memcpy(chunk_value(to, position), chunk_value(from, source), desc->size);
}

/* Carries stamps, bits and chunk values over to a zeroed side block. */
static void move_side(storage *store, const chunk *to, const chunk *from, const edge *step) {
    *chunk_order_stamp(to) = *chunk_order_stamp(from);
    for (uint32_t position = 0; position < step->target->stamped_end; position++) {
        if (position != step->added)
            chunk_copy_side_of(to, position, from, edge_source_position(step, position));
    }
    enabled_bits *dropped = step->removed == NO_POSITION ? NULL : chunk_bits(from, step->removed);
    if (dropped) set_counted(store, step->source->types[step->removed], dropped, false);
}

void chunk_swap_blocks(chunk *block, outgrown_blocks *other) {
    const outgrown_blocks own = {block, block->data, block->side, block->layout};
    block->data = other->data;
    block->side = other->side;
    block->layout = other->layout;
    chunk_leave_copy(block);
    *other = own;
}

bool chunk_copy_resized(storage *store, const chunk *block, uint32_t size_class,
                        outgrown_blocks *copy) {
    archetype *shape = chunk_archetype(block);
    chunk resized = {.count = block->count};
    if (!chunk_allocate_blocks(store, &resized, shape, size_class, shape->standard_chunks))
        return false;
    ASSERT(block->count <= resized.layout->capacity);
    chunk_copy_columns(&resized, block);
    const edge within = edge_within(shape);
    move_side(store, &resized, block, &within);
    *copy = (outgrown_blocks){NULL, resized.data, resized.side, resized.layout};
    return true;
}

void chunk_relabel(storage *store, chunk *block, const chunk_layout *layout, uint64_t *side,
                   const edge *step) {
    const chunk before = *block;
    ASSERT(layout->capacity == before.layout->capacity);
    block->layout = layout;
    if (step->stamp) *step->stamp = storage_now(store);
    if (!side) return;
    block->side = side;
    move_side(store, block, &before, step);
    block_free(&store->blocks, before.side, before.layout->side_class);
    chunk_recount_enabled(store, block);
}
