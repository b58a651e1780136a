#include "storage/blob_builder.h"

static shoal_status check_blob_size(const call_site *site, uint64_t size) {
    return size <= MOST_BLOB_BYTES
               ? SHOAL_OK
               : FAIL(site, SHOAL_ERROR_LIMIT, "a blob holds at most %d bytes; split it",
                      MOST_BLOB_BYTES);
}

static shoal_status store_blob(storage *store, const call_site *site, blob *filled,
                               shoal_blob *made) {
    filled->id = blob_hash(filled);
    const blob *known = blob_find(store, filled->id);
    const bool collides =
        known && (known->size != filled->size ||
                  memcmp(blob_bytes(known), blob_bytes(filled), known->size) != 0);
    if (collides || (!known && !blobs_room(store, 1))) {
        blob_free(store->memory, filled);
        return collides ? FAIL(site, SHOAL_ERROR_LIMIT,
                               "another blob has the same 64-bit hash; add a byte to this one")
                        : FAIL_MEMORY(site);
    }
    blob *stored = blob_intern(store, filled);
    stored->holds++;
    made->id = stored->id;
    return SHOAL_OK;
}

shoal_status blob_create(storage *store, const call_site *site, const void *bytes, size_t size,
                         shoal_blob *made) {
    TRY(check_given(site, bytes || !size, "bytes"));
    TRY(check_blob_size(site, size));
    blob *fresh = blob_allocate(store->memory, size);
    if (!fresh) return FAIL_MEMORY(site);
    if (size) memcpy(blob_bytes(fresh), bytes, size);
    return store_blob(store, site, fresh, made);
}

static uint32_t built_size(const shoal_blob_builder *builder) {
    if (builder->parts.count == 0) return 0;
    const blob_part *last = &builder->parts.items[builder->parts.count - 1];
    return last->offset + last->size;
}

static shoal_status add_part(shoal_blob_builder *builder, const call_site *site, uint64_t size,
                             size_t alignment) {
    memory *heap = builder->store->memory;
    const size_t offset = align_up(built_size(builder), alignment);
    TRY(check_blob_size(site, size > MOST_BLOB_BYTES ? size : offset + size));
    uint8_t *bytes = arena_copy(heap, &builder->arena, NULL, (size_t)size, alignment);
    return check_memory(site,
                        bytes && VECTOR_PUSH(heap, &builder->parts,
                                             (blob_part){bytes, (uint32_t)offset, (uint32_t)size}));
}

static void builder_end(shoal_blob_builder *builder) {
    if (!builder->open) return;
    VECTOR_FREE(builder->store->memory, &builder->parts);
    arena_free(builder->store->memory, &builder->arena);
    builder->open = false;
    builder->next_ended = builder->store->ended_builders;
    builder->store->ended_builders = builder;
}

shoal_status builder_begin(storage *store, const call_site *site, size_t root_size,
                           shoal_blob_builder **begun) {
    shoal_blob_builder *builder = store->ended_builders;
    if (builder) {
        store->ended_builders = builder->next_ended;
    } else {
        builder = memory_new(store->memory, sizeof *builder);
        if (!builder) return FAIL_MEMORY(site);
        builder->next = store->builders;
        store->builders = builder;
    }
    *builder = (shoal_blob_builder){
        .store = store, .errors = site->sink, .open = true, .next = builder->next};
    const shoal_status status = add_part(builder, site, root_size, BLOB_ALIGNMENT);
    if (status == SHOAL_OK) {
        *begun = builder;
    } else {
        builder_end(builder);
    }
    return status;
}

static shoal_status check_builder(const shoal_blob_builder *builder, const call_site *site) {
    /* Null comes from a shoal_blob_begin that has reported already. */
    if (!builder) return SHOAL_ERROR_INVALID_ARGUMENT;
    return builder->open ? builder->failure
                         : FAIL(site, SHOAL_ERROR_INVALID_HANDLE, "the builder has ended");
}

#define BUILDER_SITE(builder) \
    (&(const call_site){.sink = (builder) ? (builder)->errors : NULL, .call = __func__})

void *shoal_blob_root(shoal_blob_builder *builder) {
    return check_builder(builder, BUILDER_SITE(builder)) == SHOAL_OK ? builder->parts.items[0].bytes
                                                                     : NULL;
}

/* Fields are mostly filled in order, so the search starts where the last one lay. */
static shoal_status offset_of_field(shoal_blob_builder *builder, const call_site *site,
                                    const shoal_blob_array *array, uint32_t *offset) {
    const uint32_t count = builder->parts.count;
    for (uint32_t tried = 0; tried < count * 2; tried++) {
        const uint32_t index =
            tried % 2 ? count - 1 - tried / 2 : (builder->recent_part + count - tried / 2) % count;
        const blob_part *part = &builder->parts.items[index];
        const uintptr_t within = (uintptr_t)array - (uintptr_t)part->bytes;
        if (within >= part->size || part->size - within < sizeof *array) continue;
        builder->recent_part = index;
        *offset = part->offset + (uint32_t)within;
        return SHOAL_OK;
    }
    return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT,
                "the shoal_blob_array must lie in this builder's root, or in one of its arrays");
}

static shoal_status add_array(shoal_blob_builder *builder, const call_site *site,
                              shoal_blob_array *array, uint64_t count, uint64_t size,
                              size_t alignment) {
    uint32_t field;
    if (!is_power_of_two(alignment))
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "the alignment must be a power of two");
    if (alignment > BLOB_ALIGNMENT)
        return FAIL(site, SHOAL_ERROR_LIMIT, "a blob's parts are aligned to at most %d bytes",
                    BLOB_ALIGNMENT);
    TRY(offset_of_field(builder, site, array, &field));
    TRY(check_blob_size(site, max_u64(count, size)));
    TRY(add_part(builder, site, (uint64_t)count * size, alignment));
    *array = (shoal_blob_array){
        (int32_t)(builder->parts.items[builder->parts.count - 1].offset - field), (uint32_t)count};
    return SHOAL_OK;
}

static void *last_part(const shoal_blob_builder *builder) {
    return builder->parts.items[builder->parts.count - 1].bytes;
}

void *shoal_blob_add_array(shoal_blob_builder *builder, shoal_blob_array *array, uint32_t count,
                           size_t size, size_t alignment) {
    const call_site *site = BUILDER_SITE(builder);
    if (check_builder(builder, site) != SHOAL_OK) return NULL;
    builder->failure = add_array(builder, site, array, count, size, alignment);
    return builder->failure == SHOAL_OK ? last_part(builder) : NULL;
}

shoal_status shoal_blob_add_text(shoal_blob_builder *builder, shoal_blob_array *array,
                                 const char *string) {
    const call_site *site = BUILDER_SITE(builder);
    TRY(check_builder(builder, site));
    builder->failure = string ? add_array(builder, site, array, strlen(string) + 1, 1, 1)
                              : check_given(site, false, "the string");
    if (builder->failure == SHOAL_OK) memcpy(last_part(builder), string, --array->count);
    return builder->failure;
}

const void *shoal_blob_items(const shoal_blob_array *array) {
    /* One that was never filled in points at itself, and so at a zero. */
    return check_given(&(call_site){.call = __func__}, array != NULL, "the array") == SHOAL_OK
               ? (const uint8_t *)array + array->offset
               : NULL;
}

static shoal_status join_parts(const shoal_blob_builder *builder, const call_site *site,
                               shoal_blob *made) {
    blob *joined = blob_allocate(builder->store->memory, built_size(builder));
    if (!joined) return FAIL_MEMORY(site);
    memset(blob_bytes(joined), 0, joined->size);
    for (uint32_t i = 0; i < builder->parts.count; i++)
        memcpy(blob_bytes(joined) + builder->parts.items[i].offset, builder->parts.items[i].bytes,
               builder->parts.items[i].size);
    return store_blob(builder->store, site, joined, made);
}

shoal_status builder_finish(storage *store, const call_site *site, shoal_blob_builder *builder,
                            shoal_blob *made) {
    if (builder && builder->store != store)
        return FAIL(site, SHOAL_ERROR_INVALID_HANDLE, "the builder is of another world");
    shoal_status status = check_builder(builder, site);
    if (status == SHOAL_OK) status = join_parts(builder, site, made);
    if (builder) builder_end(builder);
    return status;
}

void builders_destroy(storage *store) {
    while (store->builders) {
        shoal_blob_builder *doomed = store->builders;
        store->builders = doomed->next;
        builder_end(doomed);
        memory_delete(store->memory, doomed, sizeof *doomed);
    }
    store->ended_builders = NULL;
}
