/* Lays a blob out from parts that do not move while it is built. */
#ifndef SHOAL_STORAGE_BLOB_BUILDER_H
#define SHOAL_STORAGE_BLOB_BUILDER_H

#include "storage/blob.h"

typedef struct blob_part {
    uint8_t *bytes;
    uint32_t offset, size;
} blob_part;

/* Builders stay allocated, and are used again, so that an ended one is noticed. */
struct shoal_blob_builder {
    storage *store;
    error_sink *errors;
    bool open;
    shoal_status failure;
    VECTOR(blob_part) parts;
    uint32_t recent_part; /* Where the last array's field lay. */
    arena arena;
    shoal_blob_builder *next, *next_ended; /* An ended one is in both of storage's lists. */
};

INTERNAL shoal_status builder_begin(storage *store, const call_site *site, size_t root_size,
                                    shoal_blob_builder **begun);
INTERNAL shoal_status builder_finish(storage *store, const call_site *site,
                                     shoal_blob_builder *builder, shoal_blob *made);
INTERNAL shoal_status blob_create(storage *store, const call_site *site, const void *bytes,
                                  size_t size, shoal_blob *made);
INTERNAL void builders_destroy(storage *store);

#endif
