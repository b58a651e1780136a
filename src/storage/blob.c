#include "storage/blob.h"

#include "base/hash.h"
#include "storage/values.h"

/* A set is never resized while readers may be in it: a larger one takes over, and the old one stays
 * until a sweep. */
typedef struct blob_set {
    hash_set blobs;
    struct blob_set *older;
} blob_set;

static bool blob_has_id(const void *item, const void *id) {
    return ((const blob *)item)->id == *(const uint64_t *)id;
}

blob *blob_find(const storage *store, uint64_t id) {
    const blob_set *set = ATOMIC_LOAD(&store->blobs);
    return set ? hash_set_find(&set->blobs, id, blob_has_id, &id) : NULL;
}

blob *blob_allocate(memory *heap, size_t size) {
    blob *fresh = memory_allocate(heap, BLOB_ALIGNMENT + size, BLOB_ALIGNMENT);
    if (fresh) *fresh = (blob){.size = (uint32_t)size};
    return fresh;
}

void blob_free(memory *heap, blob *doomed) {
    if (doomed) memory_free(heap, doomed, BLOB_ALIGNMENT + (size_t)doomed->size, BLOB_ALIGNMENT);
}

uint64_t blob_hash(const blob *filled) {
    return max_u64(1, hash_bytes(blob_bytes(filled), filled->size, 0));
}

static void free_sets(memory *heap, blob_set *set) {
    while (set) {
        blob_set *older = set->older;
        hash_set_free(heap, &set->blobs);
        memory_delete(heap, set, sizeof *set);
        set = older;
    }
}

bool blobs_room(storage *store, uint32_t count) {
    const hash_set *present = store->blobs ? &store->blobs->blobs : &(hash_set){0};
    if (count == 0 || (uint64_t)store->blob_count + count <= present->capacity / 2) return true;
    blob_set *larger = memory_new(store->memory, sizeof *larger);
    if (!larger || count > INT32_MAX - store->blob_count ||
        !hash_set_room(store->memory, &larger->blobs, (store->blob_count + count) * 2)) {
        free_sets(store->memory, larger);
        return false;
    }
    for (uint32_t slot = 0; slot < present->capacity; slot++) {
        if (present->items[slot])
            hash_set_insert(&larger->blobs, present->hashes[slot], present->items[slot]);
    }
    larger->older = store->blobs;
    ATOMIC_STORE(&store->blobs, larger);
    return true;
}

blob *blob_intern(storage *store, blob *filled) {
    blob *known = blob_find(store, filled->id);
    if (known) {
        blob_free(store->memory, filled);
        return known;
    }
    hash_set_insert(&store->blobs->blobs, filled->id, filled);
    store->blob_count++;
    return filled;
}

shoal_status check_blob(const storage *store, const call_site *site, shoal_blob handle,
                        blob **found) {
    *found = blob_find(store, handle.id);
    if (*found) return SHOAL_OK;
    return FAIL(site, SHOAL_ERROR_INVALID_HANDLE,
                "blob %016llx is not in this world; a trim frees those that neither you nor a "
                "SHOAL_BLOB field holds",
                (unsigned long long)handle.id);
}

const void *blob_read(const storage *store, const call_site *site, shoal_blob handle,
                      size_t *size) {
    blob *found = NULL;
    if (handle.id) check_blob(store, site, handle, &found);
    if (size) *size = found ? found->size : 0;
    return found ? blob_bytes(found) : NULL;
}

static void mark_blob_at(const storage *store, const uint8_t *bytes) {
    uint64_t id;
    memcpy(&id, bytes, sizeof id);
    blob *found = blob_find(store, id);
    if (found) found->marked = true;
}

void blobs_mark_values(const storage *store, const type *component, const void *values,
                       size_t count) {
    for (uint32_t field = 0; field < component->blob_offsets.count; field++) {
        for (size_t i = 0; i < count; i++)
            mark_blob_at(store, (const uint8_t *)values + i * component->desc.size +
                                    component->blob_offsets.items[field]);
    }
}

void blobs_mark_bytes(const storage *store, const byte_vector *bytes, size_t step) {
    for (size_t at = 0; store->blob_count && at + sizeof(shoal_blob) <= bytes->count; at += step)
        mark_blob_at(store, bytes->items + at);
}

void blobs_mark_chunk(const storage *store, const chunk *block) {
    const archetype *shape = chunk_archetype(block);
    for (uint32_t position = 0; position < shape->chunk_end; position++) {
        const type *component = shape->types[position];
        if (!component->blob_offsets.count || component->desc.kind == SHOAL_SHARED) continue;
        for (uint32_t i = 0; i < chunk_span_count(block, position); i++) {
            const value_span span = chunk_span(block, position, i);
            blobs_mark_values(store, component, span.values, span.count);
        }
    }
}

void blobs_mark_storage(const storage *store) {
    if (store->blob_count == 0) return;
    for (uint32_t id = 1; id < store->types.by_id.count; id++) {
        const type *component = store->types.by_id.items[id];
        blobs_mark_values(store, component, component->desc.default_value, 1);
        if (component->desc.kind == SHOAL_RESOURCE)
            blobs_mark_values(store, component, component->scratch, 1);
    }
    for (uint32_t slot = 0; slot < store->shared_set.capacity; slot++) {
        const shared_value *value = store->shared_set.items[slot];
        const type *component = value ? store->types.by_id.items[value->id] : NULL;
        if (value) blobs_mark_values(store, component, shared_bytes(value, component), 1);
    }
    EACH_CHUNK(block, store) blobs_mark_chunk(store, block);
}

void blobs_sweep(storage *store, bool all) {
    if (!store->blobs) return;
    hash_set *set = &store->blobs->blobs;
    /* A removal pulls a later item into the slot, which is therefore looked at again. */
    for (uint32_t slot = 0; slot < set->capacity; slot++) {
        for (blob *stored = set->items[slot]; stored && (all || !(stored->marked || stored->holds));
             stored = set->items[slot]) {
            hash_set_remove(set, stored->id, stored);
            blob_free(store->memory, stored);
        }
    }
    for (uint32_t slot = 0; slot < set->capacity; slot++) {
        if (set->items[slot]) ((blob *)set->items[slot])->marked = false;
    }
    store->blob_count = set->count;
    hash_set_trim(store->memory, set);
    blob_set **unused = store->blob_count ? &store->blobs->older : &store->blobs;
    free_sets(store->memory, *unused);
    *unused = NULL;
}
