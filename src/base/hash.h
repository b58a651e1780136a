/* Hashing, by XXH3. */
#ifndef SHOAL_BASE_HASH_H
#define SHOAL_BASE_HASH_H

#include "base/internal.h"

INTERNAL uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
INTERNAL uint64_t hash_number(uint64_t number, uint64_t seed);

static inline uint64_t hash_text(const char *string, uint64_t seed) {
    return hash_bytes(string, strlen(string), seed);
}

#endif
