/* Hashing, by XXH3. */
#ifndef SHOAL_BASE_HASH_H
#define SHOAL_BASE_HASH_H

#include "base/internal.h"

INTERNAL uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
INTERNAL uint64_t hash_number(uint64_t number, uint64_t seed);

/* For bytes that come in pieces, and hash alike however they are cut. */
typedef struct hash_stream {
    _Alignas(CACHE_LINE) uint8_t state[640];
} hash_stream;

INTERNAL void hash_stream_begin(hash_stream *stream);
INTERNAL void hash_stream_add(hash_stream *stream, const void *bytes, size_t size);
INTERNAL uint64_t hash_stream_end(const hash_stream *stream);

static inline uint64_t hash_text(const char *string, uint64_t seed) {
    return hash_bytes(string, strlen(string), seed);
}

#endif
