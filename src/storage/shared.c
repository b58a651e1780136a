#include "storage/shared.h"

#include "base/atomics.h"
#include "base/hash.h"

static uint32_t shared_class(const type *component) {
    return class_for_bytes(shared_offset(component) + component->desc.size);
}

static uint64_t shared_hash(const type *component, const void *bytes) {
    return hash_bytes(bytes, component->desc.size, component->id);
}

static bool shared_equals_scratch(const void *item, const void *key) {
    const shared_value *value = item;
    const type *component = key;
    return value->id == component->id &&
           memcmp(shared_bytes(value, component), component->scratch, component->desc.size) == 0;
}

/* Leaves the value, without its padding, in the type's scratch. */
static uint64_t stage_shared(type *component, const void *bytes) {
    type_copy_masked(component, component->field_mask, component->scratch,
                     data_or_default(component, bytes), 1);
    return shared_hash(component, component->scratch);
}

static void call_hook(storage *store, const type *component, shoal_value_hook *hook,
                      const shared_value *value) {
    if (!hook) return;
    ATOMIC_ADD(&store->busy, BUSY_CALLBACK);
    hook(shared_bytes(value, component), component->desc.hook_context);
    ATOMIC_SUBTRACT(&store->busy, BUSY_CALLBACK);
}

shared_value *shared_find(const storage *store, type *component, const void *bytes) {
    return hash_set_find(&store->shared_set, stage_shared(component, bytes), shared_equals_scratch,
                         component);
}

shared_value *shared_intern(storage *store, type *component, const void *bytes) {
    const uint64_t hash = stage_shared(component, bytes);
    shared_value *value = hash_set_find(&store->shared_set, hash, shared_equals_scratch, component);
    if (value) {
        value->references++;
        return value;
    }
    if (!hash_set_room(store->memory, &store->shared_set, 1)) return NULL;
    value = block_allocate(&store->blocks, shared_class(component));
    if (!value) return NULL;
    *value = (shared_value){.id = component->id, .references = 1};
    memcpy((uint8_t *)value + shared_offset(component), component->scratch, component->desc.size);
    hash_set_insert(&store->shared_set, hash, value);
    call_hook(store, component, component->desc.retain, value);
    return value;
}

void shared_release(storage *store, shared_value *value) {
    ASSERT(value->references);
    if (--value->references) return;
    ASSERT(!value->first_partition);
    const type *component = store->types.by_id.items[value->id];
    call_hook(store, component, component->desc.release, value);
    hash_set_remove(&store->shared_set, shared_hash(component, shared_bytes(value, component)),
                    value);
    block_free(&store->blocks, value, shared_class(component));
}
