/* Compares a shadow with the world, and accepts the outcome. */
#include "changes/shadow.h"

#include <stdlib.h>

enum { ROWS_AT_ONCE = 256 };

static const shoal_entity *present_entities_of(const shadow *kept, const written_chunk *written) {
    return written->entities == IN_CHUNK ? chunk_entities(written->chunk)
                                         : kept->present_entities.items + written->entities;
}

/* Null for a tag. */
static const uint8_t *present_values_of(const shadow *kept, const written_chunk *written) {
    if (!kept->layout.value_size) return NULL;
    return written->values == IN_CHUNK ? chunk_cell(written->chunk, written->position, 0)
                                       : kept->present_values.items + written->values;
}

static const uint8_t *nth_value(const shadow *kept, const uint8_t *values, uint32_t row) {
    return values ? values + (size_t)row * kept->layout.value_size : NULL;
}

/* A stamp that equals the clock at the last acceptance may be that of a system which went on. */
static bool may_have_changed(const shadow *kept, const chunk *block, const uint16_t *positions) {
    const query *own = kept->query;
    const uint32_t stamped_end = chunk_archetype(block)->stamped_end;
    const uint32_t terms = positions[own->term_count] ? own->term_count : 1;
    uint64_t latest = *chunk_order_stamp(block);
    for (uint32_t i = 0; i < terms; i++) {
        if (positions[i] < stamped_end && (i == 0 || type_may_be_off(own->terms[i].type)))
            latest = max_u64(latest, *chunk_stamp(block, positions[i]));
    }
    return latest >= kept->clock_seen;
}

static bool mask_entities(shadow *kept, written_chunk *written, const uint16_t *positions) {
    const chunk *block = written->chunk;
    uint64_t mask[MOST_MASK_WORDS];
    const row_match matched = positions[kept->query->term_count]
                                  ? match_bits(kept->query, block, positions, mask)
                                  : ROWS_ALL;
    if (matched == ROWS_ALL) return true;
    written->entities = kept->present_entities.count;
    if (!VECTOR_ROOM(kept->store->memory, &kept->present_entities, block->count)) return false;
    for (uint32_t row = 0; row < block->count; row++) {
        const bool matches = matched == ROWS_MASKED && bits_test(mask, row);
        VECTOR_PUT(&kept->present_entities,
                   matches ? chunk_entities(block)[row] : (shoal_entity){0});
    }
    return true;
}

/* For values that are not a plain column. */
static bool gather_values(shadow *kept, written_chunk *written) {
    const uint32_t size = kept->layout.value_size;
    byte_vector *values = &kept->present_values;
    if (!size || (kept->type->desc.kind == SHOAL_DATA && !kept->type->life)) return true;
    written->values = values->count;
    if (!VECTOR_ROOM(kept->store->memory, values, (uint64_t)written->chunk->count * size))
        return false;
    for (uint32_t row = 0; row < written->chunk->count; row++, values->count += size)
        read_compared_value(kept->type, (location){(chunk *)written->chunk, row, written->position},
                            values->items + values->count);
    return true;
}

/* Notes those of a chunk's entities that are no longer in their rows, of which it has `count`. */
static bool note_departures(shadow *kept, const shadow_chunk *held, const shoal_entity *present,
                            uint32_t count) {
    for (uint32_t row = 0; row < held->entities.count; row++) {
        const shoal_entity entity = held->entities.items[row];
        if (!entity.generation || (row < count && shoal_same(entity, present[row]))) continue;
        if (!VECTOR_PUSH(kept->store->memory, &kept->departures,
                         (departure){entity, nth_value(kept, held->values.items, row)}))
            return false;
    }
    return true;
}

static bool note_written(shadow *kept, const chunk *block, const uint16_t *positions) {
    written_chunk written = {block, positions[0], IN_CHUNK, IN_CHUNK};
    if (!shadow_reserve_chunk(kept, block) || !mask_entities(kept, &written, positions) ||
        !gather_values(kept, &written))
        return false;
    shadow_chunk *held = &kept->by_chunk_id.items[block->id];
    const shoal_entity *present = present_entities_of(kept, &written);
    held->last_listed = kept->comparison;
    written.has_same_rows =
        held->entities.count == block->count &&
        memcmp(held->entities.items, present, block->count * sizeof *present) == 0;
    return VECTOR_PUSH(kept->store->memory, &kept->written, written) &&
           (written.has_same_rows || note_departures(kept, held, present, block->count));
}

static bool find_written_chunks(shadow *kept) {
    const query *own = kept->query;
    uint32_t found = 0;
    for (uint32_t i = 0; i < query_chunk_count(own); i++) {
        const chunk_ref *listed = &query_chunks(own)[i];
        const uint32_t id = listed->chunk->id;
        const bool is_held =
            id < kept->by_chunk_id.count && kept->by_chunk_id.items[id].entities.count;
        found += is_held;
        if (is_held && !may_have_changed(kept, listed->chunk, query_positions(own, listed))) {
            kept->by_chunk_id.items[id].last_listed = kept->comparison;
        } else if (!note_written(kept, listed->chunk, query_positions(own, listed))) {
            return false;
        }
    }
    kept->has_lost_chunks = found != kept->held_chunks;
    return true;
}

static bool find_other_departures(shadow *kept) {
    for (uint32_t id = 0; kept->has_lost_chunks && id < kept->by_chunk_id.count; id++) {
        const shadow_chunk *held = &kept->by_chunk_id.items[id];
        if (held->last_listed != kept->comparison && !note_departures(kept, held, NULL, 0))
            return false;
    }
    for (uint32_t at = 0; at < kept->undone_removals.count; at += kept->layout.size) {
        departure undone = {.value = kept->undone_removals.items + at + kept->layout.before};
        memcpy(&undone.entity, kept->undone_removals.items + at, sizeof undone.entity);
        if (!VECTOR_PUSH(kept->store->memory, &kept->departures, undone)) return false;
    }
    return true;
}

static int compare_departures(const void *a, const void *b) {
    const shoal_entity first = ((const departure *)a)->entity;
    const shoal_entity second = ((const departure *)b)->entity;
    return compare_u64((uint64_t)first.index << 32 | first.generation,
                       (uint64_t)second.index << 32 | second.generation);
}

static void put_compared_value(const shadow *kept, uint8_t *to, const uint8_t *value) {
    const type *component = kept->type;
    if (!value) return;
    if (component->field_mask && !component->life) {
        type_copy_masked(component, component->field_mask, to, value, 1);
    } else {
        copy_value(to, value, kept->layout.value_size);
    }
}

/* Into zeroed room. Either value may be null. */
static void write_record(const shadow *kept, uint8_t *to, shoal_change head, const uint8_t *before,
                         const uint8_t *after) {
    memcpy(to, &head, sizeof head);
    put_compared_value(kept, to + kept->layout.before, before);
    put_compared_value(kept, to + kept->layout.before + kept->layout.value_size, after);
}

static bool add_record(shadow *kept, shoal_change head, const uint8_t *before,
                       const uint8_t *after) {
    if (!VECTOR_ROOM(kept->store->memory, &kept->records, kept->layout.size)) return false;
    uint8_t *room = memset(kept->records.items + kept->records.count, 0, kept->layout.size);
    kept->records.count += kept->layout.size;
    write_record(kept, room, head, before, after);
    return true;
}

static bool add_if_changed(shadow *kept, shoal_entity entity, const uint8_t *before,
                           const uint8_t *after) {
    return !after || compared_values_equal(kept->type, before, after) ||
           add_record(kept, (shoal_change){entity, SHOAL_CHANGED}, before, after);
}

static ALWAYS_INLINE uint32_t list_unequal(const uint8_t *old, const uint8_t *present, size_t size,
                                           uint32_t count, uint8_t *rows) {
    uint32_t listed = 0;
    for (uint32_t row = 0; row < count; row++, old += size, present += size) {
        uint32_t differing = 0;
        for (size_t byte = 0; byte < size; byte += sizeof differing) {
            uint32_t words[2];
            memcpy(&words[0], old + byte, sizeof differing);
            memcpy(&words[1], present + byte, sizeof differing);
            differing |= words[0] ^ words[1];
        }
        rows[listed] = (uint8_t)row;
        listed += differing != 0;
    }
    return listed;
}

/* Changed rows are scattered, so the usual sizes are listed without a branch on each. */
static uint32_t list_unequal_rows(const uint8_t *old, const uint8_t *present, size_t size,
                                  uint32_t count, uint8_t *rows) {
    if (memcmp(old, present, count * size) == 0) return 0;
    switch (size) {
    case 4: return list_unequal(old, present, 4, count, rows);
    case 8: return list_unequal(old, present, 8, count, rows);
    case 12: return list_unequal(old, present, 12, count, rows);
    case 16: return list_unequal(old, present, 16, count, rows);
    default: break;
    }
    uint32_t listed = 0;
    for (uint32_t row = 0; row < count; row++) {
        if (memcmp(old + row * size, present + row * size, size) != 0)
            rows[listed++] = (uint8_t)row;
    }
    return listed;
}

static bool compare_same_rows(shadow *kept, const shadow_chunk *held, const uint8_t *present) {
    const size_t size = kept->layout.value_size;
    const bool has_padding = kept->type->field_mask && !kept->type->life;
    for (uint32_t first = 0; size && first < held->entities.count; first += ROWS_AT_ONCE) {
        const uint8_t *old = held->values.items + first * size;
        const uint8_t *now = present + first * size;
        uint8_t rows[ROWS_AT_ONCE];
        const uint32_t count = list_unequal_rows(
            old, now, size, min_u32(ROWS_AT_ONCE, held->entities.count - first), rows);
        const uint32_t bytes = count * kept->layout.size;
        if (!count) continue;
        if (!VECTOR_ROOM(kept->store->memory, &kept->records, bytes)) return false;
        memset(kept->records.items + kept->records.count, 0, bytes);
        for (uint32_t i = 0; i < count; i++) {
            const shoal_entity entity = held->entities.items[first + rows[i]];
            const uint8_t *before = old + rows[i] * size;
            const uint8_t *after = now + rows[i] * size;
            if (!entity.generation ||
                (has_padding && compared_values_equal(kept->type, before, after)))
                continue;
            write_record(kept, kept->records.items + kept->records.count,
                         (shoal_change){entity, SHOAL_CHANGED}, before, after);
            kept->records.count += kept->layout.size;
        }
    }
    return true;
}

static bool compare_arrival(shadow *kept, shoal_entity entity, const uint8_t *value) {
    departure *left = kept->departures.count
                          ? bsearch(&(departure){entity}, kept->departures.items,
                                    kept->departures.count, sizeof(departure), compare_departures)
                          : NULL;
    if (!left) return add_record(kept, (shoal_change){entity, SHOAL_ADDED}, NULL, value);
    left->has_arrived = true;
    return add_if_changed(kept, entity, left->value, value);
}

static bool compare_chunk(shadow *kept, const written_chunk *written) {
    const shadow_chunk *held = &kept->by_chunk_id.items[written->chunk->id];
    const shoal_entity *entities = present_entities_of(kept, written);
    const uint8_t *values = present_values_of(kept, written);
    if (written->has_same_rows) return compare_same_rows(kept, held, values);
    for (uint32_t row = 0; row < written->chunk->count; row++) {
        if (!entities[row].generation) continue;
        const uint8_t *value = nth_value(kept, values, row);
        const bool has_stayed =
            row < held->entities.count && shoal_same(held->entities.items[row], entities[row]);
        if (!(has_stayed ? add_if_changed(kept, entities[row],
                                          nth_value(kept, held->values.items, row), value)
                         : compare_arrival(kept, entities[row], value)))
            return false;
    }
    return true;
}

/* They are known last and go first, into the room that was left for all departures. */
static void put_removals_first(shadow *kept) {
    for (uint32_t i = kept->departures.count; i-- > 0;) {
        const departure *left = &kept->departures.items[i];
        if (left->has_arrived) continue;
        kept->first_record -= kept->layout.size;
        write_record(kept, memset(kept->records.items + kept->first_record, 0, kept->layout.size),
                     (shoal_change){left->entity, SHOAL_REMOVED},
                     kept->layout.value_size ? left->value : NULL, NULL);
    }
}

/* A vector is aligned less than some types are. */
static bool align_records(shadow *kept) {
    const uint32_t alignment = kept->layout.alignment;
    if (!VECTOR_ROOM(kept->store->memory, &kept->records, alignment)) return false;
    uint8_t *first = kept->records.items + kept->first_record;
    const uint32_t shift = (uint32_t)((0 - (uintptr_t)first) % alignment);
    if (shift) memmove(first + shift, first, kept->records.count - kept->first_record);
    kept->first_record += shift;
    kept->records.count += shift;
    return true;
}

bool shadow_compare(shadow *kept) {
    if (kept->rewinds_seen != kept->store->rewinds) kept->clock_seen = 0;
    kept->comparison++;
    kept->written.count = kept->departures.count = 0;
    kept->present_entities.count = kept->present_values.count = 0;
    kept->records.count = kept->first_record = 0;
    if (!query_refresh(kept->store, kept->query) || !find_written_chunks(kept) ||
        !find_other_departures(kept) ||
        !VECTOR_RESERVE(kept->store->memory, &kept->records,
                        (uint64_t)kept->departures.count * kept->layout.size))
        return false;
    VECTOR_SORT(&kept->departures, compare_departures);
    kept->records.count = kept->first_record = kept->departures.count * kept->layout.size;
    for (uint32_t i = 0; i < kept->written.count; i++) {
        if (!compare_chunk(kept, &kept->written.items[i])) return false;
    }
    put_removals_first(kept);
    return align_records(kept);
}

static void accept_chunk(shadow *kept, const written_chunk *written) {
    shadow_chunk *held = &kept->by_chunk_id.items[written->chunk->id];
    const uint32_t count = written->chunk->count;
    kept->held_chunks += held->entities.count == 0;
    held->entities.count = count;
    held->values.count = count * kept->layout.value_size;
    if (!written->has_same_rows)
        memcpy(held->entities.items, present_entities_of(kept, written),
               count * sizeof(shoal_entity));
    const uint8_t *values = present_values_of(kept, written);
    if (values) memcpy(held->values.items, values, held->values.count);
}

void shadow_accept(shadow *kept) {
    const storage *store = kept->store;
    for (uint32_t id = 0; kept->has_lost_chunks && id < kept->by_chunk_id.count; id++) {
        shadow_chunk *held = &kept->by_chunk_id.items[id];
        if (held->last_listed == kept->comparison || !held->entities.count) continue;
        kept->held_chunks--;
        VECTOR_FREE(store->memory, &held->entities);
        VECTOR_FREE(store->memory, &held->values);
    }
    for (uint32_t i = 0; i < kept->written.count; i++) accept_chunk(kept, &kept->written.items[i]);
    kept->undone_removals.count = 0;
    kept->rewinds_seen = store->rewinds;
    /* An open walk may yet write with a stamp that it took earlier. */
    if (!store->walks) kept->clock_seen = store->clock;
}
