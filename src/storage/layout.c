#include "storage/layout.h"

#include "base/hash.h"

static size_t column_alignment(const storage *store, uint32_t size_class) {
    return size_class >= store->blocks.standard_class ? CACHE_LINE : 1;
}

/* Where the entity column, which is last, starts. Fills in `places` if given. */
static size_t place_columns(const archetype *shape, size_t alignment, uint32_t rows,
                            place *places) {
    size_t offset = 0;
    for (uint32_t i = 0; i < shape->column_end; i++) {
        const uint32_t size = shape->types[i]->cell_size;
        if (places) places[i] = (place){.offset = (uint32_t)offset, .size = size};
        offset = align_up(offset + (size_t)size * rows, alignment);
    }
    return align_up(offset, _Alignof(shoal_entity));
}

uint32_t layout_capacity(const storage *store, const archetype *shape, uint32_t size_class) {
    if (shape->layouts[size_class]) return shape->layouts[size_class]->capacity;
    const size_t bytes = class_bytes(size_class);
    const size_t alignment = column_alignment(store, size_class);
    uint32_t rows = (uint32_t)(bytes / shape->row_bytes);
    while (rows &&
           place_columns(shape, alignment, rows, NULL) + rows * sizeof(shoal_entity) > bytes)
        rows--;
    return rows;
}

uint32_t layout_full_class(const storage *store, const archetype *shape) {
    /* Padding must not leave a full chunk with fewer rows than a small one. */
    const uint32_t standard = store->blocks.standard_class;
    const uint32_t fewest = max_u32(1, layout_capacity(store, shape, standard - 1));
    uint32_t size_class = standard;
    while (layout_capacity(store, shape, size_class) < fewest) size_class++;
    while (size_class < LARGEST_STANDARD_CLASS &&
           layout_capacity(store, shape, size_class) < store->chunk_rows)
        size_class++;
    return size_class;
}

uint32_t layout_class_for(const storage *store, const archetype *shape, uint32_t rows) {
    uint32_t size_class =
        max_u32(SMALLEST_CHUNK_CLASS, ceil_log2((uint64_t)rows * shape->row_bytes));
    for (; size_class < shape->full_class; size_class++) {
        if (layout_capacity(store, shape, size_class) >= rows) return size_class;
    }
    return shape->full_class;
}

/* The side block: the order stamp, a stamp for each position, enabled bits, chunk values. */
static void place_side(const archetype *shape, chunk_layout *layout) {
    size_t offset = (1 + shape->stamped_end) * sizeof(uint64_t);
    for (uint32_t i = 0; i < shape->enableable_count; i++) {
        layout->places[shape->enableable[i]].bits = (uint32_t)offset;
        offset += sizeof(enabled_bits) + bits_words(layout->capacity) * sizeof(uint64_t);
    }
    for (uint32_t i = shape->shared_end; i < shape->chunk_end; i++) {
        offset = align_up(offset, shape->types[i]->desc.alignment);
        layout->places[i].offset = (uint32_t)offset;
        offset += shape->types[i]->desc.size;
    }
    layout->side_bytes = (uint32_t)offset;
    /* Workers stamp neighbouring chunks. Only for a tiny one is a line of its own too dear. */
    const bool is_tiny = class_bytes(layout->data_class) < (size_t)16 * CACHE_LINE;
    layout->side_class = class_for_bytes(is_tiny || offset > CACHE_LINE ? offset : CACHE_LINE);
}

const chunk_layout *layout_get(storage *store, archetype *shape, uint32_t size_class) {
    if (shape->layouts[size_class]) return shape->layouts[size_class];
    chunk_layout *layout = arena_copy(store->memory, &shape->arena, NULL,
                                      sizeof(chunk_layout) + shape->count * sizeof(place), 1);
    if (!layout) return NULL;
    layout->positions = shape->positions;
    layout->key_position = archetype_position(shape, KEY_ID);
    layout->archetype = shape;
    layout->data_class = size_class;
    layout->slot = NO_SLOT;
    layout->capacity = layout_capacity(store, shape, size_class);
    layout->entities_offset = (uint32_t)place_columns(shape, column_alignment(store, size_class),
                                                      layout->capacity, layout->places);
    place_side(shape, layout);
    shape->layouts[size_class] = layout;
    return layout;
}

/* Each column takes `slots` times the room that it has in a block of its own. */
static void place_in_slot(chunk_layout *layout, const chunk_layout *alone, uint32_t slots) {
    const uint32_t column_end = alone->archetype->column_end;
    for (uint32_t i = 0; i < column_end; i++) {
        const uint32_t start = alone->places[i].offset;
        const uint32_t end =
            i + 1 < column_end ? alone->places[i + 1].offset : alone->entities_offset;
        layout->places[i].offset = start * slots + (end - start) * layout->slot;
    }
    const size_t entity_bytes = align_up(alone->capacity * sizeof(shoal_entity), CACHE_LINE);
    layout->entities_offset =
        alone->entities_offset * slots + (uint32_t)entity_bytes * layout->slot;
}

bool layout_prepare_slots(storage *store, archetype *shape) {
    if (shape->slot_layouts) return true;
    const uint32_t slots = strip_slots(&store->blocks);
    const size_t used = sizeof(chunk_layout) + shape->count * sizeof(place);
    const size_t stride = align_up(used, _Alignof(chunk_layout));
    const chunk_layout *alone = layout_get(store, shape, store->blocks.standard_class);
    chunk_layout **layouts = alone ? arena_copy(store->memory, &shape->arena, NULL,
                                                slots * (sizeof(chunk_layout *) + stride), 1)
                                   : NULL;
    if (!layouts) return false;
    for (uint32_t slot = 0; slot < slots; slot++) {
        layouts[slot] = memcpy((uint8_t *)(layouts + slots) + slot * stride, alone, used);
        layouts[slot]->slot = slot;
        place_in_slot(layouts[slot], alone, slots);
    }
    shape->slot_layouts = layouts;
    for (uint32_t i = 0; i < shape->column_end; i++)
        shape->strip_signature = hash_number(alone->places[i].size, shape->strip_signature);
    return true;
}

const chunk_layout *layout_like(storage *store, archetype *shape, const chunk_layout *other) {
    if (other->slot == NO_SLOT) return layout_get(store, shape, other->data_class);
    return layout_prepare_slots(store, shape) ? shape->slot_layouts[other->slot] : NULL;
}
