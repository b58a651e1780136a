#include "storage/keys.h"

#include "base/hash.h"
#include "storage/values.h"

enum { FEWEST_BUCKETS = 16, KEY_PAGE_BYTES = KEY_PAGE_ENTRIES * sizeof(key_entry) };

static key_entry *entry_at(const key_index *keys, uint32_t index) {
    return &keys->pages.items[index / KEY_PAGE_ENTRIES][index % KEY_PAGE_ENTRIES];
}

static uint64_t entered_key(const key_index *keys, uint32_t index) {
    const uint32_t page = index / KEY_PAGE_ENTRIES;
    return page < keys->pages.count && keys->pages.items[page] ? entry_at(keys, index)->key : 0;
}

static uint32_t *bucket_of(const key_index *keys, uint64_t key) {
    return &keys->buckets.items[hash_number(key, 0) & (keys->buckets.count - 1)];
}

static void link_entry(key_index *keys, uint32_t index, uint64_t key) {
    uint32_t *first = bucket_of(keys, key);
    *entry_at(keys, index) = (key_entry){key, 0, *first};
    if (*first) entry_at(keys, *first - 1)->previous = index + 1;
    *first = index + 1;
    keys->count++;
}

static void unlink_entry(key_index *keys, uint32_t index) {
    key_entry *entry = entry_at(keys, index);
    ASSERT(entry->key && keys->count);
    uint32_t *link =
        entry->previous ? &entry_at(keys, entry->previous - 1)->next : bucket_of(keys, entry->key);
    *link = entry->next;
    if (entry->next) entry_at(keys, entry->next - 1)->previous = entry->previous;
    *entry = (key_entry){0};
    keys->count--;
}

static bool double_buckets(memory *heap, key_index *keys) {
    u32_vector doubled = {0};
    if (!VECTOR_EXTEND(heap, &doubled, max_u32(FEWEST_BUCKETS, keys->buckets.count * 2)))
        return false;
    VECTOR_FREE(heap, &keys->buckets);
    keys->buckets = doubled;
    keys->count = 0;
    for (uint32_t page = 0; page < keys->pages.count; page++) {
        const key_entry *entries = keys->pages.items[page];
        for (uint32_t i = 0; entries && i < KEY_PAGE_ENTRIES; i++) {
            if (entries[i].key) link_entry(keys, page * KEY_PAGE_ENTRIES + i, entries[i].key);
        }
    }
    return true;
}

static bool make_room_for_entry(memory *heap, key_index *keys, uint32_t index) {
    const uint32_t page = index / KEY_PAGE_ENTRIES;
    if (!VECTOR_EXTEND(heap, &keys->pages, page + 1)) return false;
    if (!keys->pages.items[page]) keys->pages.items[page] = memory_new(heap, KEY_PAGE_BYTES);
    return keys->pages.items[page] &&
           (keys->count < keys->buckets.count || double_buckets(heap, keys));
}

static const uint64_t *key_column(const chunk *block) {
    return (const uint64_t *)chunk_cell(block, block->layout->key_position, 0);
}

static bool read_rows(storage *store, const chunk *block, row_run rows) {
    key_index *keys = &store->keys;
    const uint64_t *column = key_column(block);
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        const uint32_t index = chunk_entities(block)[row].index;
        const uint64_t entered = entered_key(keys, index);
        if (entered == column[row]) continue;
        if (entered) unlink_entry(keys, index);
        if (!column[row]) continue;
        if (!make_room_for_entry(store->memory, keys, index)) return false;
        link_entry(keys, index, column[row]);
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
    for (uint32_t next = keys->count ? *bucket_of(keys, key) : 0; next;) {
        const uint32_t index = next - 1;
        next = entry_at(keys, index)->next;
        if (entry_at(keys, index)->key != key) continue;
        const record *found = record_slot(&store->records, index);
        if (!found || !keyed_chunk(store, found->chunk)) {
            unlink_entry(keys, index);
        } else if (!first || row_precedes(store, found, first)) {
            first = found;
        }
    }
    return first ? chunk_entities(chunk_at(store, first->chunk))[first->row] : (shoal_entity){0};
}

void keys_forget(storage *store) {
    key_index *keys = &store->keys;
    for (uint32_t page = 0; page < keys->pages.count; page++)
        memory_delete(store->memory, keys->pages.items[page], KEY_PAGE_BYTES);
    VECTOR_FREE(store->memory, &keys->pages);
    VECTOR_FREE(store->memory, &keys->buckets);
    VECTOR_FREE(store->memory, &keys->next_unread);
    *keys = (key_index){0};
}

void keys_trim(storage *store) {
    if (store->keys.count == 0) {
        keys_forget(store);
        return;
    }
    uint32_t keyed = 0;
    EACH_CHUNK(block, store) keyed += chunk_archetype(block)->traits & HAS_KEY ? block->count : 0;
    if (keyed <= store->keys.buckets.count / 4) keys_forget(store);
}

bool keys_cover_chunk(const storage *store, const chunk *block) {
    if (!(chunk_archetype(block)->traits & HAS_KEY) || keys_are_unread(&store->keys, block->id))
        return true;
    for (uint32_t row = 0; row < block->count; row++) {
        if (entered_key(&store->keys, chunk_entities(block)[row].index) != key_column(block)[row])
            return false;
    }
    return true;
}
