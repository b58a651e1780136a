#include "storage/rows.h"

static void default_chunk_value(storage *store, chunk *block, uint32_t position) {
    rows_fill(store, block, position, (row_run){0}, NULL);
}

row_run rows_open(storage *store, chunk *block, uint32_t count) {
    const archetype *shape = chunk_archetype(block);
    const row_run rows = {block->count, count};
    ASSERT(count && count <= chunk_room(block));
    for (uint32_t i = shape->shared_end; rows.first == 0 && i < shape->chunk_end; i++)
        default_chunk_value(store, block, i);
    rows_count_as_new(store, block, count);
    return rows;
}

void rows_fill(storage *store, chunk *block, uint32_t position, row_run rows, const void *value) {
    const archetype *shape = chunk_archetype(block);
    if (position >= shape->stamped_end) return;
    chunk_mark_written(block, position, storage_now(store));
    const type *component = shape->types[position];
    const size_t size = component->cell_size;
    if (!value) value = component->empty_cell;
    if (component->desc.kind == SHOAL_CHUNK) memmove(chunk_value(block, position), value, size);
    if (position >= shape->column_end) return;

    uint8_t *cells = chunk_cell(block, position, rows.first);
    const size_t total = rows.count * size;
    memmove(cells, value, size);
    for (size_t done = size; done < total; done *= 2)
        memcpy(cells + done, cells, done < total - done ? done : total - done);
}

static bool same_shared_values(const chunk *target, const chunk *source, const edge *step) {
    if (archetype_shared_count(step->source) != archetype_shared_count(step->target)) return false;
    return step->source != step->target || target->partition == source->partition;
}

static NEVER_INLINE void inherit_chunk_values(storage *store, chunk *target, const chunk *source,
                                              const edge *step) {
    const archetype *shape = step->target;
    const bool inherits = same_shared_values(target, source, step);
    for (uint32_t position = shape->shared_end; position < shape->chunk_end; position++) {
        if (inherits && position != step->added) {
            memcpy(chunk_value(target, position),
                   chunk_value(source, edge_source_position(step, position)),
                   shape->types[position]->desc.size);
        } else {
            default_chunk_value(store, target, position);
        }
    }
}

static NEVER_INLINE void copy_bits(const chunk *target, const chunk *source, row_run rows,
                                   const edge *step) {
    for (uint32_t i = 0; i < step->target->enableable_count; i++) {
        const uint32_t position = step->target->enableable[i];
        if (position == step->added) continue;
        const enabled_bits *from = chunk_bits(source, edge_source_position(step, position));
        enabled_bits *to = chunk_bits(target, position);
        const uint32_t end = rows.first + rows.count;
        to->flip_stamps[false] = max_u64(to->flip_stamps[false], from->flip_stamps[false]);
        to->flip_stamps[true] = max_u64(to->flip_stamps[true], from->flip_stamps[true]);
        for (uint32_t row = bits_find(from->disabled, rows.first, end, true); row < end;
             row = bits_find(from->disabled, row + 1, end, true)) {
            bits_set(to->disabled, target->count + (row - rows.first));
            to->disabled_count++;
        }
    }
}

/* A pending change follows the rows. */
static ALWAYS_INLINE void carry_stamps(const storage *store, const chunk *target,
                                       const chunk *source, const edge *step) {
    const uint64_t *from = chunk_stamp(source, 0);
    uint64_t *to = chunk_stamp(target, 0);
    const size_t end = step->target->stamped_end;
    const size_t changed = min_u32(step->target->stamped_end, min_u32(step->added, step->removed));
    size_t position = 0;
    if (step->stamp) *step->stamp = storage_now(store);
    if (step->target->traits & HAS_KEY &&
        (step->id == KEY_ID || keys_are_unread(&store->keys, source->id)))
        chunk_mark_keys_unread(target);
    for (; position < changed; position++) to[position] = max_u64(to[position], from[position]);
    if (position == end) return;
    if (step->added == NO_POSITION) {
        from++;
    } else {
        to[position++] = storage_now(store);
        from--;
    }
    for (; position < end; position++) to[position] = max_u64(to[position], from[position]);
}

void rows_copy(storage *store, chunk *target, const chunk *source, row_run rows, const edge *step) {
    const archetype *shape = step->target;
    const uint32_t first = target->count;
    ASSERT(chunk_archetype(target) == shape && chunk_archetype(source) == step->source);
    ASSERT(rows.count <= chunk_room(target) && rows.first + rows.count <= source->count);
    if (first == 0 && archetype_has_chunk_values(shape))
        inherit_chunk_values(store, target, source, step);
    for (uint32_t position = 0; position < shape->column_end; position++) {
        if (position == step->added) continue;
        copy_value(chunk_cell(target, position, first),
                   chunk_cell(source, edge_source_position(step, position), rows.first),
                   (size_t)rows.count * target->layout->places[position].size);
    }
    carry_stamps(store, target, source, step);
    if (shape->enableable_count) copy_bits(target, source, rows, step);
    const shoal_entity *entities = chunk_entities(source) + rows.first;
    copy_value(chunk_entities(target) + first, entities, rows.count * sizeof(shoal_entity));
    for (uint32_t i = 0; i < rows.count; i++)
        record_place(&store->records, entities[i].index, target->id, first + i);
    rows_added(store, target, rows.count);
}

/* Forgets the bits of row `hole`, and gives it those of row `last`. */
static NEVER_INLINE void fill_hole_bits(const chunk *block, uint32_t hole, uint32_t last) {
    const archetype *shape = chunk_archetype(block);
    for (uint32_t i = 0; i < shape->enableable_count; i++) {
        enabled_bits *bits = chunk_bits(block, shape->enableable[i]);
        if (bits->disabled_count == 0) continue;
        bits->disabled_count -= bits_test(bits->disabled, hole);
        bits_clear(bits->disabled, hole);
        if (bits_test(bits->disabled, last)) bits_set(bits->disabled, hole);
        bits_clear(bits->disabled, last);
    }
}

static ALWAYS_INLINE void move_last_row(storage *store, chunk *block, uint32_t hole,
                                        uint32_t last) {
    const chunk_layout *layout = block->layout;
    shoal_entity *entities = chunk_entities(block);
    const shoal_entity moved = entities[last];
    entities[hole] = moved;
    uint8_t *data = block->data;
    for (uint32_t i = 0, end = layout->archetype->column_end; i < end; i++) {
        const size_t size = layout->places[i].size;
        uint8_t *column = data + layout->places[i].offset;
        copy_value(column + hole * size, column + last * size, size);
    }
    record_set_row(&store->records, moved.index, hole);
}

static ALWAYS_INLINE void fill_hole(storage *store, chunk *block, uint32_t hole, uint32_t last) {
    if (chunk_archetype(block)->enableable_count) fill_hole_bits(block, hole, last);
    if (hole != last) move_last_row(store, block, hole, last);
}

static NEVER_INLINE void drop_chunk(storage *store, chunk *block) {
    partition_detach(store, block);
    chunk_destroy(store, block);
}

static ALWAYS_INLINE void rows_removed(storage *store, chunk *block, uint32_t count) {
    if (chunk_room(block) == 0)
        ring_append(open_ring(store), &block->partition->first_open, block->id);
    block->count -= count;
    block->partition->room += count;
    chunk_mark_reordered(store, block);
    if (chunk_archetype(block)->enableable_count) chunk_recount_enabled(store, block);
}

static NEVER_INLINE void remove_row_fully(storage *store, chunk *block, uint32_t row) {
    if (block->count == 1) {
        drop_chunk(store, block);
        return;
    }
    fill_hole(store, block, row, block->count - 1);
    rows_removed(store, block, 1);
}

void row_remove(storage *store, chunk *block, uint32_t row) {
    const chunk_layout *layout = block->layout;
    const uint32_t last = block->count - 1;
    ASSERT(row < block->count);
    if (row == last || block->count == layout->capacity || layout->archetype->enableable_count) {
        remove_row_fully(store, block, row);
        return;
    }
    /* The usual case, with the bookkeeping done before any store waits for a row to arrive. */
    block->count = last;
    block->partition->room++;
    chunk_mark_reordered(store, block);
    move_last_row(store, block, row, last);
}

/* The rows of a move: `row` goes to `placed` in the target, and `last` fills its hole. */
typedef struct moving_rows {
    uint8_t *source, *target;
    size_t row, last, placed;
} moving_rows;

static ALWAYS_INLINE void move_piece(uint8_t *to, uint8_t *hole, const uint8_t *filler,
                                     size_t size) {
    memcpy(to, hole, size);
    memmove(hole, filler, size);
}

static NEVER_INLINE void move_any_cell(uint8_t *to, uint8_t *hole, const uint8_t *filler,
                                       size_t size) {
    copy_value(to, hole, size);
    if (hole != filler) copy_value(hole, filler, size);
}

static ALWAYS_INLINE void move_cell(moving_rows rows, const place *from, const place *to) {
    const size_t size = from->size;
    uint8_t *column = rows.source + from->offset;
    uint8_t *cell = rows.target + to->offset + rows.placed * size;
    uint8_t *hole = column + rows.row * size;
    const uint8_t *filler = column + rows.last * size;
    switch (size) {
    case 4: move_piece(cell, hole, filler, 4); break;
    case 8: move_piece(cell, hole, filler, 8); break;
    case 12:
        move_piece(cell, hole, filler, 8);
        move_piece(cell + 8, hole + 8, filler + 8, 4);
        break;
    case 16: move_piece(cell, hole, filler, 16); break;
    default: move_any_cell(cell, hole, filler, size);
    }
}

/* Copies each cell to the target and fills its hole from the last row, in one pass. The counts
 * are already those after the move. */
static ALWAYS_INLINE void move_cells(chunk *target, chunk *source, uint32_t row, const edge *step) {
    const moving_rows rows = {source->data, target->data, row, source->count, target->count - 1};
    const place *from = source->layout->places;
    const place *to = target->layout->places;
    const place *const end = from + step->source->column_end;
    const place *const changed =
        from + min_u32(step->source->column_end, min_u32(step->added, step->removed));
    while (from != changed) move_cell(rows, from++, to++);
    if (from == end) return;
    if (step->added != NO_POSITION) {
        to++;
    } else {
        uint8_t *column = rows.source + from->offset;
        const size_t size = from++->size;
        if (row != rows.last) copy_value(column + row * size, column + rows.last * size, size);
    }
    while (from != end) move_cell(rows, from++, to++);
}

static NEVER_INLINE void move_row_fully(storage *store, chunk *target, chunk *source, uint32_t row,
                                        const edge *step) {
    rows_copy(store, target, source, (row_run){row, 1}, step);
    row_remove(store, source, row);
}

static NEVER_INLINE void count_move_fully(storage *store, chunk *target, chunk *source) {
    rows_added(store, target, 1);
    rows_removed(store, source, 1);
}

static ALWAYS_INLINE void count_move(storage *store, chunk *target, chunk *source,
                                     const edge *step) {
    if (chunk_room(source) == 0 || chunk_room(target) == 1 || step->target->enableable_count) {
        count_move_fully(store, target, source);
        return;
    }
    partition *gaining = target->partition;
    partition *losing = source->partition;
    chunk_mark_reordered(store, target);
    chunk_mark_reordered(store, source);
    target->count++;
    source->count--;
    gaining->room--;
    losing->room++;
}

void row_move(storage *store, chunk *target, chunk *source, uint32_t row, const edge *step,
              shoal_entity moved) {
    const uint32_t placed = target->count;
    const uint32_t last = source->count - 1;
    ASSERT(target != source && chunk_room(target) &&
           chunk_entities(source)[row].index == moved.index);
    if (placed == 0 || last == 0 || step->source->enableable_count) {
        move_row_fully(store, target, source, row, step);
        return;
    }
    PREFETCH(chunk_entities(source) + last);
    /* The rows come last, so that the caller's next lookup can start while they are on their way.
     */
    carry_stamps(store, target, source, step);
    record_place(&store->records, moved.index, target->id, placed);
    chunk_entities(target)[placed] = moved;
    count_move(store, target, source, step);
    shoal_entity *entities = chunk_entities(source);
    move_cells(target, source, row, step);
    const shoal_entity filler = entities[last];
    entities[row] = filler;
    if (row != last) record_set_row(&store->records, filler.index, row);
}

void rows_remove_marked(storage *store, chunk *block, const uint64_t *marked, uint32_t count) {
    if (count == block->count) {
        drop_chunk(store, block);
        return;
    }
    ASSERT(bits_count(marked, block->count) == count);
    /* From the end, so that the row which fills a hole is never itself marked. */
    uint32_t last = block->count;
    for (uint32_t word = bits_words(block->count); word-- > 0;) {
        for (uint64_t left = marked[word]; left; left &= ~((uint64_t)1 << highest_bit(left)))
            fill_hole(store, block, word * 64 + highest_bit(left), --last);
    }
    rows_removed(store, block, count);
}

void rows_remove_last(storage *store, chunk *block, uint32_t count) {
    if (count == block->count) {
        drop_chunk(store, block);
        return;
    }
    for (uint32_t row = block->count - count; row < block->count; row++)
        fill_hole_bits(block, row, row);
    rows_removed(store, block, count);
}
