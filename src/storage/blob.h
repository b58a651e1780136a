/* Blobs, found by their hash from any thread, and freed by marking and sweeping. */
#ifndef SHOAL_STORAGE_BLOB_H
#define SHOAL_STORAGE_BLOB_H

#include "storage/storage.h"
#include <shoal/blob.h>

enum { BLOB_ALIGNMENT = 64, MOST_BLOB_BYTES = 1 << 30 };

/* Its bytes follow at BLOB_ALIGNMENT. */
typedef struct blob {
    uint64_t id, holds;
    uint32_t size;
    bool marked;
} blob;

static inline uint8_t *blob_bytes(const blob *stored) {
    return (uint8_t *)stored + BLOB_ALIGNMENT;
}

/* Null if there is none. Any thread. */
INTERNAL blob *blob_find(const storage *store, uint64_t id);

/* A blob for the caller to fill, and then to intern or free. Null without memory. Any thread. */
INTERNAL blob *blob_allocate(memory *heap, size_t size);
INTERNAL void blob_free(memory *heap, blob *doomed);
INTERNAL uint64_t blob_hash(const blob *filled);

/* Lets `count` more be interned without failing. */
INTERNAL bool blobs_room(storage *store, uint32_t count);

/* Stores a blob that has its id, or frees it and gives its equal. Needs room. */
INTERNAL blob *blob_intern(storage *store, blob *filled);

/* What blob.h promises of shoal_blob_get. */
INTERNAL const void *blob_read(const storage *store, const call_site *site, shoal_blob handle,
                               size_t *size);
INTERNAL shoal_status check_blob(const storage *store, const call_site *site, shoal_blob handle,
                                 blob **found);

INTERNAL void blobs_mark_values(const storage *store, const type *component, const void *values,
                                size_t count);

/* Marks whatever looks like a blob's id, at any multiple of `step`. */
INTERNAL void blobs_mark_bytes(const storage *store, const byte_vector *bytes, size_t step);

/* All but its shared values. */
INTERNAL void blobs_mark_chunk(const storage *store, const chunk *block);

/* Marks those in entities, shared values, resources and defaults. */
INTERNAL void blobs_mark_storage(const storage *store);

/* Frees those that are neither marked nor held, or else `all`, and clears the marks. */
INTERNAL void blobs_sweep(storage *store, bool all);

#endif
