#include "storage/archetype.h"

#include "base/hash.h"
#include "storage/layout.h"

typedef struct type_list {
    type *const *types;
    uint32_t count;
} type_list;

static bool archetype_has_types(const void *item, const void *key) {
    const archetype *shape = item;
    const type_list *list = key;
    if (shape->count != list->count) return false;
    for (uint32_t i = 0; i < list->count; i++) {
        if (archetype_position(shape, list->types[i]->id) == NO_POSITION) return false;
    }
    return true;
}

static int compare_sort_keys(const void *a, const void *b) {
    return compare_u64((*(type *const *)a)->sort_key, (*(type *const *)b)->sort_key);
}

static void index_types(archetype *shape, uint32_t *slots) {
    shape->row_bytes = sizeof(shoal_entity);
    for (uint32_t position = 0; position < shape->count; position++) {
        const type *member = shape->types[position];
        const shoal_kind kind = member->desc.kind;
        uint32_t slot = member->id & shape->positions.mask;
        while (slots[slot]) slot = (slot + 1) & shape->positions.mask;
        slots[slot] = member->id << 16 | position;
        shape->components[position].id = member->id;
        if (member->desc.enableable)
            shape->enableable[shape->enableable_count++] = (uint16_t)position;
        const bool is_column = kind != SHOAL_SHARED && kind != SHOAL_CHUNK && kind != SHOAL_TAG;
        if (is_column) shape->row_bytes += member->cell_size;
        shape->refers |= member->entity_offsets.count != 0;
        shape->column_end += is_column;
        shape->shared_end += is_column || kind == SHOAL_SHARED;
        shape->chunk_end += kind != SHOAL_TAG;
        shape->stamped_end += kind != SHOAL_TAG || member->desc.enableable;
    }
}

void archetype_find_traits(archetype *shape) {
    for (uint32_t i = 0; i < shape->count; i++) {
        const type *member = shape->types[i];
        if (type_observer(member, ADDITION)) shape->traits |= SENDS_ADDED;
        if (type_observer(member, REMOVAL)) shape->traits |= SENDS_REMOVED;
        if (member->life) shape->traits |= HAS_LIFE_CYCLES;
        if (member->id == NODE_ID) shape->traits |= HAS_NODE;
        if (type_is_relation(member)) shape->traits |= HAS_LINKS;
        if (member->id == NAME_ID) shape->traits |= HAS_NAME;
        if (member->id == KEY_ID) shape->traits |= HAS_KEY;
    }
}

static bool make_room_to_list(storage *store, const type_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t id = list->types[i]->id;
        if ((id >= store->archetypes_by_type.count &&
             !VECTOR_EXTEND(store->memory, &store->archetypes_by_type, id + 1)) ||
            !VECTOR_ROOM(store->memory, &store->archetypes_by_type.items[id], 1))
            return false;
    }
    return VECTOR_ROOM(store->memory, &store->archetypes, 1);
}

static void list_archetype(storage *store, archetype *shape) {
    shape->index = store->archetypes.count;
    VECTOR_PUT(&store->archetypes, shape);
    for (uint32_t i = 0; i < shape->count; i++)
        VECTOR_PUT(&store->archetypes_by_type.items[shape->components[i].id], shape->index);
}

/* A second probe is a mispredicted branch, so a small map grows until its ids do not collide. */
static uint32_t slots_for(const type_list *list) {
    uint32_t slots = 1U << ceil_log2(max_u32(16, list->count * 2));
    for (; slots < 64; slots *= 2) {
        uint64_t taken = 0;
        for (uint32_t i = 0; i < list->count; i++)
            taken |= (uint64_t)1 << list->types[i]->id % slots;
        if (count_bits(taken) == list->count) break;
    }
    return slots;
}

static NEVER_INLINE archetype *archetype_create(storage *store, const type_list *list,
                                                uint64_t set_hash) {
    if (!make_room_to_list(store, list) || !hash_set_room(store->memory, &store->archetype_set, 1))
        return NULL;
    const uint32_t count = list->count;
    const uint32_t slot_count = slots_for(list);
    const size_t per_type = sizeof(type *) + sizeof(shoal_component) + sizeof(uint16_t);
    arena owner = {0};
    archetype *shape =
        arena_copy(store->memory, &owner, NULL,
                   sizeof(archetype) + count * per_type + slot_count * sizeof(uint32_t), 1);
    if (!shape) return NULL;
    shape->arena = owner;
    shape->count = count;
    shape->set_hash = set_hash;
    shape->types = (type **)(shape + 1);
    uint32_t *slots = (uint32_t *)(shape->types + count);
    shape->positions = (position_map){slots, slot_count - 1};
    shape->components = (shoal_component *)(slots + slot_count);
    shape->enableable = (uint16_t *)(shape->components + count);
    for (uint32_t i = 0; i < count; i++) shape->types[i] = list->types[i];
    vector_sort(shape->types, count, sizeof(type *), compare_sort_keys);
    index_types(shape, slots);
    archetype_find_traits(shape);
    shape->keys = &store->keys;
    /* An image is read on any thread, and its archetypes are in no index. */
    for (uint32_t i = 0; store->indexed_types.count && i < count; i++)
        shape->has_indexed_type |= shape->types[i]->starts.count != 0;
    shape->full_class = layout_full_class(store, shape);
    list_archetype(store, shape);
    hash_set_insert(&store->archetype_set, set_hash, shape);
    return shape;
}

archetype *archetype_of(storage *store, type *const *types, uint32_t count) {
    const type_list list = {types, count};
    uint64_t set_hash = 0;
    for (uint32_t i = 0; i < count; i++) set_hash += types[i]->set_hash;
    archetype *found = hash_set_find(&store->archetype_set, set_hash, archetype_has_types, &list);
    return found ? found : archetype_create(store, &list, set_hash);
}

const edge *edge_create(storage *store, archetype *source, type *toggled) {
    type *types[SHOAL_MAX_TYPES_PER_ENTITY];
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->count; i++) {
        if (source->types[i] != toggled) types[count++] = source->types[i];
    }
    if (count == source->count) types[count++] = toggled;
    archetype *target = archetype_of(store, types, count);
    if (!target || !hash_set_room(store->memory, &store->edge_set, 1)) return NULL;
    edge *step = memory_new(store->memory, sizeof(edge));
    if (!step) return NULL;
    *step = (edge){source,
                   target,
                   toggled->id,
                   archetype_position(target, toggled->id),
                   archetype_position(source, toggled->id),
                   &toggled->move_stamps[count > source->count ? ADDITION : REMOVAL]};
    hash_set_insert(&store->edge_set, edge_hash(source, toggled), step);
    return step;
}

static void forget_edges(storage *store) {
    for (uint32_t slot = 0; slot < store->edge_set.capacity; slot++)
        memory_delete(store->memory, store->edge_set.items[slot], sizeof(edge));
    hash_set_free(store->memory, &store->edge_set);
}

static bool archetype_is_used(const archetype *shape) {
    return shape->first_partition || shape->holds;
}

static void archetype_destroy(storage *store, archetype *shape) {
    hash_set_remove(&store->archetype_set, shape->set_hash, shape);
    arena_free(store->memory, &shape->arena);
}

void archetypes_drop_from(storage *store, uint32_t first) {
    if (store->archetypes.count > first) forget_edges(store);
    while (store->archetypes.count > first) {
        archetype *shape = store->archetypes.items[store->archetypes.count - 1];
        if (archetype_is_used(shape)) return;
        for (uint32_t i = 0; i < shape->count; i++)
            store->archetypes_by_type.items[shape->components[i].id].count--;
        store->archetypes.count--;
        archetype_destroy(store, shape);
    }
}

void archetypes_trim(storage *store) {
    forget_edges(store);
    u32_vector *by_type = store->archetypes_by_type.items;
    const uint32_t count = store->archetypes.count;
    store->archetypes.count = 0;
    for (uint32_t id = 0; id < store->archetypes_by_type.count; id++) by_type[id].count = 0;
    for (uint32_t i = 0; i < count; i++) {
        archetype *shape = store->archetypes.items[i];
        if (archetype_is_used(shape)) {
            list_archetype(store, shape);
        } else {
            archetype_destroy(store, shape);
        }
    }
    for (uint32_t id = 0; id < store->archetypes_by_type.count; id++)
        VECTOR_SHRINK(store->memory, &by_type[id]);
    VECTOR_SHRINK(store->memory, &store->archetypes);
    if (store->archetypes.count == 0) VECTOR_FREE(store->memory, &store->archetypes_by_type);
    hash_set_trim(store->memory, &store->archetype_set);
}
