#include "schedule/checks.h"

#include "base/hash.h"
#include "storage/values.h"

static uint64_t hash_in_chunk(const chunk *block, const type *component, uint64_t seed) {
    const uint32_t position = chunk_position(block, component->id);
    for (uint32_t i = 0; i < chunk_span_count(block, position); i++) {
        const value_span span = chunk_span(block, position, i);
        seed = hash_bytes(span.values, (size_t)span.count * component->desc.size, seed);
    }
    return seed;
}

static bool system_writes(const system_node *system, const type *component) {
    for (uint32_t i = 0; i < system->body.accesses.count; i++) {
        if (system->body.accesses.items[i].type == component &&
            system->body.accesses.items[i].writes)
            return true;
    }
    return false;
}

static uint64_t hash_term(const system_node *system, const query *owner, const query_term *term) {
    const storage *store = system->schedule->store;
    const type *component = term->type;
    uint64_t hash = 0;
    if (system_writes(system, component)) return 0;
    if (!type_on_entities(component))
        return hash_bytes(component->scratch, component->desc.size, 0);
    if (term_is_local(term)) {
        for (uint32_t i = 0; i < query_chunk_count(owner); i++)
            hash = hash_in_chunk(query_chunks(owner)[i].chunk, component, hash);
        return hash;
    }
    for (uint32_t id = 1; id < table_limit(&store->chunks); id++) {
        if (table_has(&store->chunks, id))
            hash = hash_in_chunk(chunk_at(store, id), component, hash);
    }
    return hash;
}

bool checks_before(const system_node *system, u64_vector *hashes) {
    memory *heap = system->schedule->store->memory;
    if (!VECTOR_RESERVE(heap, hashes, (uint64_t)system->body.passes.count * SHOAL_MAX_TERMS))
        return false;
    for (uint32_t i = 0; i < system->body.passes.count; i++) {
        const query *owner = system->body.passes.items[i].query;
        for (uint32_t term = 0; term < owner->term_count; term++)
            VECTOR_PUT(hashes, hash_term(system, owner, &owner->terms[term]));
    }
    return true;
}

void checks_after(const system_node *system, u64_vector *hashes) {
    const call_site site = system_site(system);
    uint32_t next = 0;
    for (uint32_t i = 0; i < system->body.passes.count; i++) {
        const query *owner = system->body.passes.items[i].query;
        for (uint32_t term = 0; term < owner->term_count; term++) {
            if (hashes->items[next++] == hash_term(system, owner, &owner->terms[term])) continue;
            error_report(&site, SHOAL_ERROR_READ_ONLY,
                         "'%s' was written, though only read access was declared; remove the cast, "
                         "and declare the write or record a command",
                         owner->terms[term].type->desc.name);
        }
    }
    VECTOR_FREE(system->schedule->store->memory, hashes);
}
