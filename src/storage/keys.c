#include "storage/keys.h"

#include "storage/values.h"

static const uint64_t *key_column(const chunk *block) {
    return (const uint64_t *)chunk_cell(block, block->layout->key_position, 0);
}

static bool read_rows(storage *store, const chunk *block, row_run rows) {
    const uint64_t *column = key_column(block);
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        if (!map_enter(store->memory, &store->keys.map, chunk_entities(block)[row].index,
                       column[row]))
            return false;
    }
    return true;
}

/* Null unless there is a chunk of this id, with keys and rows. */
static const chunk *keyed_chunk(const storage *store, uint32_t id) {
    const chunk *block = table_has(&store->chunks, id) ? chunk_at(store, id) : NULL;
    return block && block->count && chunk_archetype(block)->traits & HAS_KEY ? block : NULL;
}

/* Lists the chunks that were unread only by lying past the end of `next_unread`, but for one. */
static bool list_new_chunks(storage *store, uint32_t spared_id) {
    key_index *keys = &store->keys;
    const uint32_t first = keys->next_unread.count;
    if (!VECTOR_EXTEND(store->memory, &keys->next_unread, table_limit(&store->chunks)))
        return false;
    for (uint32_t id = first; id < keys->next_unread.count; id++) {
        if (id != spared_id && keyed_chunk(store, id)) keys_mark_unread(keys, id);
    }
    return true;
}

void keys_add_rows(storage *store, const chunk *block, row_run rows) {
    if (!read_rows(store, block, rows) || !list_new_chunks(store, rows.first ? 0 : block->id))
        keys_mark_unread(&store->keys, block->id);
}

bool keys_catch_up(storage *store) {
    key_index *keys = &store->keys;
    if (!list_new_chunks(store, 0)) return false;
    while (keys->first_unread) {
        const chunk *block = keyed_chunk(store, keys->first_unread);
        if (block && !read_rows(store, block, (row_run){0, block->count})) return false;
        uint32_t *next = &keys->next_unread.items[keys->first_unread];
        keys->first_unread = *next == LAST_UNREAD ? 0 : *next;
        *next = 0;
    }
    return true;
}

static bool row_precedes(const storage *store, const record *a, const record *b) {
    if (a->chunk == b->chunk) return a->row < b->row;
    const partition *part = chunk_at(store, a->chunk)->partition;
    const partition *other = chunk_at(store, b->chunk)->partition;
    if (part != other) return part->sequence < other->sequence;
    uint32_t id = a->chunk;
    while (id && id != b->chunk) id = ring_next(chunk_ring(store), part->first_chunk, id);
    return id != 0;
}

shoal_entity keys_find(storage *store, uint64_t key) {
    key_index *keys = &store->keys;
    ASSERT(!keys->first_unread);
    const record *first = NULL;
    for (map_search search = map_search_for(&keys->map, key);
         map_search_next(&keys->map, &search);) {
        const record *found = record_slot(&store->records, search.index);
        if (!found || !keyed_chunk(store, found->chunk)) {
            map_enter(store->memory, &keys->map, search.index, 0);
        } else if (!first || row_precedes(store, found, first)) {
            first = found;
        }
    }
    return first ? chunk_entities(chunk_at(store, first->chunk))[first->row] : (shoal_entity){0};
}

void keys_forget(storage *store) {
    key_index *keys = &store->keys;
    map_free(store->memory, &keys->map);
    VECTOR_FREE(store->memory, &keys->next_unread);
    *keys = (key_index){0};
}

void keys_trim(storage *store) {
    if (store->keys.map.count == 0) {
        keys_forget(store);
        return;
    }
    uint32_t keyed = 0;
    EACH_CHUNK(block, store) keyed += chunk_archetype(block)->traits & HAS_KEY ? block->count : 0;
    if (keyed <= store->keys.map.buckets.count / 4) keys_forget(store);
}

bool keys_cover_chunk(const storage *store, const chunk *block) {
    if (!(chunk_archetype(block)->traits & HAS_KEY) || keys_are_unread(&store->keys, block->id))
        return true;
    for (uint32_t row = 0; row < block->count; row++) {
        if (map_key_of(&store->keys.map, chunk_entities(block)[row].index) !=
            key_column(block)[row])
            return false;
    }
    return true;
}
