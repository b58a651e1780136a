/* Writes partitions and chunks, with only what lasts of each value. */
#include "snapshot/saved_cells.h"
#include "storage/node.h"
#include "storage/values.h"

static uint32_t rows_before(const uint64_t *rows, uint32_t row) {
    if (!rows) return row;
    return bits_count(rows, row / 64 * 64) +
           count_bits(rows[row / 64] & (((uint64_t)1 << row % 64) - 1));
}

shoal_entity reference_in_scene(writer *save, shoal_entity entity) {
    const selection *picked = save->picked;
    if (is_null_entity(entity)) return entity;
    const location at = locate(save->store, entity, KEY_ID);
    if (selection_has(picked, save->store, entity)) {
        const uint32_t index = picked->pick_of_chunk.items[at.chunk->id] - 1;
        return (shoal_entity){
            save->first_number.items[index] +
                rows_before(pick_mask(picked, &picked->picks.items[index]), at.row),
            REFERS_INSIDE};
    }
    const uint64_t key =
        at.position == NO_POSITION ? 0 : ((const shoal_key *)location_value(at))->value;
    if (!key) return (shoal_entity){0, REFERS_TO_LOST};
    if (!save->keys.count || save->keys.items[save->keys.count - 1] != key)
        output_check_memory(&save->out, VECTOR_PUSH(save->store->memory, &save->keys, key));
    return (shoal_entity){save->keys.count - 1, REFERS_TO_KEY};
}

static void renumber(writer *save, const type *component, uint8_t *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (component->id == NODE_ID) {
            shoal_node links;
            memcpy(&links, values + i * sizeof links, sizeof links);
            if (!selection_has(save->picked, save->store, links.parent))
                links.next_sibling = links.previous_sibling = (shoal_entity){0};
            memcpy(values + i * sizeof links, &links, sizeof links);
        }
        for (uint32_t field = 0; field < component->entity_offsets.count; field++)
            type_set_entity_field(
                component, values, i, field,
                reference_in_scene(save, type_entity_field(component, values, i, field)));
    }
}

static void note_blobs(writer *save, const type *component, const uint8_t *values, uint32_t count) {
    for (uint32_t field = 0; field < component->blob_offsets.count; field++) {
        uint64_t last = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t id;
            memcpy(&id, values + i * component->desc.size + component->blob_offsets.items[field],
                   sizeof id);
            if (id != last)
                output_check_memory(&save->out, VECTOR_PUSH(save->store->memory, &save->blobs, id));
            last = id;
        }
    }
}

void write_values(writer *save, const type *component, const void *values, uint32_t count) {
    uint8_t *room = component->desc.transient
                        ? NULL
                        : output_room(&save->out, (uint64_t)count * component->desc.size);
    if (!room) return;
    type_copy_masked(component, component->lasting_mask, room, values, count);
    if (save->picked && component->entity_offsets.count) renumber(save, component, room, count);
    note_blobs(save, component, room, count);
}

static void write_bits(writer *save, const chunk *block, const enabled_bits *bits,
                       const uint64_t *rows, uint32_t count) {
    uint64_t packed[MOST_MASK_WORDS];
    if (rows) memset(packed, 0, bits_words(count) * sizeof *packed);
    for (uint32_t row = 0, kept = 0; rows && row < block->count; row++) {
        if (!bits_test(rows, row)) continue;
        if (bits_test(bits->disabled, row)) bits_set(packed, kept);
        kept++;
    }
    output_bytes(&save->out, rows ? packed : bits->disabled, bits_words(count) * sizeof *packed);
}

static void write_column(writer *save, const chunk *block, uint32_t position,
                         const uint64_t *rows) {
    for (row_run run = {0}; bits_next_run(rows, block->count, &run);)
        write_cells(save, chunk_archetype(block)->types[position],
                    chunk_cell(block, position, run.first), run.count);
}

/* Each of `order` is a saved index << 16 | a position. */
static void write_chunk(writer *save, const chunk *block, const uint32_t *order,
                        uint32_t type_count) {
    const archetype *shape = chunk_archetype(block);
    output *out = &save->out;
    uint32_t count;
    const uint64_t *rows = writer_rows(save, block, &count);
    output_begin_part(out, PART_CHUNK);
    output_u32(out, count);
    if (!save->picked) {
        output_u32(out, block->layout->data_class);
        output_u64(out, *chunk_order_stamp(block));
        output_bytes(out, chunk_entities(block), count * sizeof(shoal_entity));
    }
    for (uint32_t i = 0; i < type_count; i++) {
        const uint32_t position = order[i] & 0xFFFF;
        if (!save->picked && position < shape->stamped_end)
            output_u64(out, *chunk_stamp(block, position));
        const enabled_bits *bits = chunk_bits(block, position);
        if (bits && !save->picked) output_bytes(out, bits->flip_stamps, sizeof bits->flip_stamps);
        if (bits) write_bits(save, block, bits, rows, count);
        if (position < shape->column_end) write_column(save, block, position, rows);
        if (shape->types[position]->desc.kind == SHOAL_CHUNK)
            write_values(save, shape->types[position], chunk_value(block, position), 1);
    }
    output_end_part(out);
}

/* The numbers of the chunks that have room, in the order in which they will be filled. */
static void write_open_chunks(writer *save, const partition *part) {
    const storage *store = save->store;
    uint32_t number = 0;
    uint32_t open = 0;
    RING_EACH(id, chunk_ring(store), part->first_chunk) {
        save->scratch.items[id] = number++;
        open += chunk_room(chunk_at(store, id)) != 0;
    }
    output_u32(&save->out, open);
    RING_EACH(id, open_ring(store), part->first_open)
    output_u32(&save->out, save->scratch.items[id]);
}

void write_partition(writer *save, const chunk *const *chunks, uint32_t chunk_count) {
    const partition *part = chunks[0]->partition;
    const archetype *shape = part->archetype;
    uint32_t order[SHOAL_MAX_TYPES_PER_ENTITY];
    uint32_t count = 0;
    for (uint32_t position = 0; position < shape->count; position++) {
        if (writer_keeps(save, shape->types[position]))
            order[count++] =
                (save->saved_index.items[shape->types[position]->id] - 1) << 16 | position;
    }
    vector_sort(order, count, sizeof *order, compare_u32_at);
    output_begin_part(&save->out, PART_PARTITION);
    output_u32(&save->out, count);
    for (uint32_t i = 0; i < count; i++) output_u32(&save->out, order[i] >> 16);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t position = order[i] & 0xFFFF;
        if (shape->types[position]->desc.kind == SHOAL_SHARED)
            write_values(save, shape->types[position], partition_shared_bytes(part, position), 1);
    }
    if (!save->picked) write_open_chunks(save, part);
    output_end_part(&save->out);
    for (uint32_t i = 0; i < chunk_count; i++) write_chunk(save, chunks[i], order, count);
}
