#include "base/hash.h"

/* A save is hashed part by part, each while it is in cache. Looking a whole chunk ahead fetches the
 * place of the next part while memory would otherwise be idle. */
#define XXH_PREFETCH_DIST (16 << 10)
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t hash_number(uint64_t number, uint64_t seed) {
    return XXH3_64bits_withSeed(&number, sizeof number, seed);
}

_Static_assert(sizeof(XXH3_state_t) <= sizeof(hash_stream), "a stream has room for its state");

void hash_stream_begin(hash_stream *stream) {
    XXH3_state_t *state = (void *)stream;
    XXH3_INITSTATE(state);
    XXH3_64bits_reset(state);
}

void hash_stream_add(hash_stream *stream, const void *bytes, size_t size) {
    XXH3_64bits_update((void *)stream, bytes, size);
}

uint64_t hash_stream_end(const hash_stream *stream) {
    return XXH3_64bits_digest((const void *)stream);
}
