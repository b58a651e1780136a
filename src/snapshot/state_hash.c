#include "snapshot/state_hash.h"

#include "base/hash.h"
#include "storage/values.h"

enum { MASKED_PIECE_BYTES = 4096 };

uint64_t hash_lasting_values(const type *component, const void *values, uint32_t count,
                             uint64_t seed) {
    const size_t size = component->desc.size;
    const uint8_t *mask = component->lasting_mask;
    const uint8_t *bytes = values;

    if (!mask) return hash_bytes(bytes, size * count, seed);
    uint8_t masked[MASKED_PIECE_BYTES];
    size_t in_value = 0;
    for (size_t left = size * count; left;) {
        const size_t length = left < sizeof masked ? left : sizeof masked;
        for (size_t i = 0; i < length; i++) {
            masked[i] = *bytes++ & mask[in_value];
            if (++in_value == size) in_value = 0;
        }
        seed = hash_bytes(masked, length, seed);
        left -= length;
    }
    return seed;
}

static uint64_t hash_type_in_chunk(const chunk *block, uint32_t position) {
    const archetype *shape = chunk_archetype(block);
    const type *component = shape->types[position];
    const enabled_bits *bits = chunk_bits(block, position);
    uint64_t hash = component->name_hash;
    if (bits) hash = hash_bytes(bits->disabled, bits_words(block->count) * sizeof(uint64_t), hash);
    for (uint32_t i = 0; !component->desc.transient && i < chunk_span_count(block, position); i++) {
        const value_span span = chunk_span(block, position, i);
        hash =
            hash_lasting_values(component, span.values, span.count, hash_number(span.count, hash));
    }
    return hash;
}

static uint64_t hash_chunk(const chunk *block, uint64_t seed) {
    uint64_t types = 0;
    for (uint32_t position = 0; position < chunk_archetype(block)->count; position++)
        types += hash_type_in_chunk(block, position);
    return hash_bytes(chunk_entities(block), block->count * sizeof(shoal_entity),
                      hash_number(types, seed));
}

uint64_t state_hash(const storage *store) {
    uint64_t resources = 0;
    for (uint32_t id = 1; id < store->types.by_id.count; id++) {
        const type *resource = store->types.by_id.items[id];
        if (resource->desc.kind == SHOAL_RESOURCE && resource->desc.size &&
            !resource->desc.transient)
            resources += hash_lasting_values(resource, resource->scratch, 1, resource->name_hash);
    }
    uint64_t hash = hash_number(resources, 0);
    EACH_CHUNK(block, store) hash = hash_chunk(block, hash);
    return hash;
}
