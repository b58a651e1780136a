#include "storage/partition.h"

#include "base/hash.h"
#include "storage/type_index.h"

typedef struct partition_key {
    const archetype *archetype;
    shared_value *const *values;
} partition_key;

static uint64_t partition_hash(const partition_key *key) {
    return hash_bytes(key->values, archetype_shared_count(key->archetype) * sizeof(shared_value *),
                      key->archetype->set_hash);
}

static bool partition_has_key(const void *item, const void *wanted) {
    const partition *part = item;
    const partition_key *key = wanted;
    if (part->archetype != key->archetype) return false;
    for (uint32_t i = 0; i < archetype_shared_count(key->archetype); i++) {
        if (part->uses[i].value != key->values[i]) return false;
    }
    return true;
}

static uint32_t uses_class(const archetype *shape) {
    return class_for_bytes(archetype_shared_count(shape) * sizeof(shared_use));
}

static NEVER_INLINE partition *partition_create(storage *store, archetype *shape,
                                                shared_value *const *values) {
    const uint32_t shared_count = archetype_shared_count(shape);
    shared_use *uses = NULL;
    if (shared_count) {
        if (hash_set_room(store->memory, &store->partition_set, 1))
            uses = block_allocate(&store->blocks, uses_class(shape));
        if (!uses) return NULL;
    }
    const uint32_t id = table_take(store->memory, &store->partitions);
    if (!id) {
        block_free(&store->blocks, uses, uses_class(shape));
        return NULL;
    }
    partition *part = partition_at(store, id);
    *part =
        (partition){.archetype = shape, .uses = uses, .sequence = ++store->last_sequence, .id = id};
    ring_append(world_ring(store), &store->first_partition, id);
    if (!shape->first_partition) store->activity++;
    ring_append(archetype_ring(store), &shape->first_partition, id);
    for (uint32_t i = 0; i < shared_count; i++) {
        uses[i].value = values[i];
        values[i]->references++;
        ring_append(value_ring(store, values[i]), &values[i]->first_partition, id);
    }
    if (shared_count)
        hash_set_insert(&store->partition_set, partition_hash(&(partition_key){shape, values}),
                        part);
    return part;
}

static void partition_destroy(storage *store, partition *part) {
    ASSERT(!part->first_chunk && !part->first_open && !part->claimed);
    archetype *shape = part->archetype;
    const uint32_t shared_count = archetype_shared_count(shape);
    shared_value *values[SHOAL_MAX_TYPES_PER_ENTITY];
    for (uint32_t i = 0; i < shared_count; i++) {
        values[i] = part->uses[i].value;
        ring_remove(value_ring(store, values[i]), &values[i]->first_partition, part->id);
    }
    if (shared_count)
        hash_set_remove(&store->partition_set, partition_hash(&(partition_key){shape, values}),
                        part);
    ring_remove(world_ring(store), &store->first_partition, part->id);
    ring_remove(archetype_ring(store), &shape->first_partition, part->id);
    if (!shape->first_partition) store->activity++;
    block_free(&store->blocks, part->uses, uses_class(shape));
    part->sequence = 0;
    table_release(&store->partitions, part->id);
    for (uint32_t i = 0; i < shared_count; i++) shared_release(store, values[i]);
}

partition *partition_of(storage *store, archetype *shape, shared_value *const *values) {
    partition *found = NULL;
    if (archetype_shared_count(shape)) {
        const partition_key key = {shape, values};
        found = hash_set_find(&store->partition_set, partition_hash(&key), partition_has_key, &key);
    } else if (shape->first_partition) {
        found = partition_at(store, shape->first_partition);
    }
    return found ? found : partition_create(store, shape, values);
}

partition *partition_of_interned(storage *store, archetype *shape, shared_value *const *values,
                                 uint32_t count) {
    partition *found =
        count == archetype_shared_count(shape) ? partition_of(store, shape, values) : NULL;
    while (count) shared_release(store, values[--count]);
    return found;
}

void partition_move_to_end(storage *store, partition *part) {
    part->sequence = ++store->last_sequence;
    ring_move_to_end(world_ring(store), &store->first_partition, part->id);
    ring_move_to_end(archetype_ring(store), &part->archetype->first_partition, part->id);
    for (uint32_t i = 0; i < archetype_shared_count(part->archetype); i++)
        ring_move_to_end(value_ring(store, part->uses[i].value),
                         &part->uses[i].value->first_partition, part->id);
}

partition *partition_along(storage *store, const partition *source, const edge *step,
                           shared_value *value) {
    archetype *shape = step->target;
    shared_value *values[SHOAL_MAX_TYPES_PER_ENTITY];
    for (uint32_t position = shape->column_end; position < shape->shared_end; position++) {
        const bool replaced = value && value->id == shape->types[position]->id;
        values[position - shape->column_end] =
            replaced ? value : partition_use(source, edge_source_position(step, position))->value;
    }
    return partition_of(store, shape, values);
}

static void join_open(storage *store, chunk *block) {
    if (chunk_room(block)) ring_append(open_ring(store), &block->partition->first_open, block->id);
    block->partition->room += chunk_room(block);
    chunk_archetype(block)->standard_chunks += chunk_is_standard(store, block);
}

static void leave_open(storage *store, chunk *block) {
    if (chunk_room(block)) ring_remove(open_ring(store), &block->partition->first_open, block->id);
    block->partition->room -= chunk_room(block);
    chunk_archetype(block)->standard_chunks -= chunk_is_standard(store, block);
}

static void log_event(storage *store, const partition *part, chunk *block, bool joined) {
    ASSERT(store->log.count);
    store->log.items[store->chunk_version & (store->log.count - 1)] =
        (chunk_event){block, part->sequence, part->archetype->index, joined ? part->id : 0};
    part->archetype->chunk_version = ++store->chunk_version;
    chunk_update_indices(block, joined);
}

static void count_bytes(storage *store, const partition *part, size_t gained, size_t lost) {
    store->chunk_bytes += gained - lost;
    part->archetype->chunk_bytes += gained - lost;
}

void partition_attach(storage *store, partition *part, chunk *block) {
    ASSERT(chunk_archetype(block) == part->archetype);
    block->partition = part;
    if (block->count) chunk_mark_keys_unread(block);
    ring_append(chunk_ring(store), &part->first_chunk, block->id);
    join_open(store, block);
    part->archetype->chunk_count++;
    count_bytes(store, part, class_bytes(block->layout->data_class), 0);
    log_event(store, part, block, true);
}

void partition_detach(storage *store, chunk *block) {
    partition *part = block->partition;
    leave_open(store, block);
    ring_remove(chunk_ring(store), &part->first_chunk, block->id);
    part->archetype->chunk_count--;
    count_bytes(store, part, 0, class_bytes(block->layout->data_class));
    log_event(store, part, block, false);
    if (!part->first_chunk) partition_destroy(store, part);
}

/* A chunk that stays open keeps its turn to be filled, so a second swap undoes the first. */
static void swap_blocks(storage *store, chunk *block, outgrown_blocks *other) {
    partition *part = block->partition;
    const uint32_t room = chunk_room(block);
    part->archetype->standard_chunks -= chunk_is_standard(store, block);
    chunk_swap_blocks(block, other);
    chunk_update_indices(block, true);
    count_bytes(store, part, class_bytes(block->layout->data_class),
                class_bytes(other->layout->data_class));
    part->archetype->standard_chunks += chunk_is_standard(store, block);
    part->room += chunk_room(block) - room;
    if (!room && chunk_room(block)) ring_append(open_ring(store), &part->first_open, block->id);
    if (room && !chunk_room(block)) ring_remove(open_ring(store), &part->first_open, block->id);
}

void partition_shrink_chunk(storage *store, chunk *block, uint32_t size_class) {
    outgrown_blocks blocks;
    if (!chunk_copy_resized(store, block, size_class, &blocks)) return;
    swap_blocks(store, block, &blocks);
    outgrown_free(store, &blocks);
}

static bool grow_chunk(storage *store, chunk *block, uint32_t size_class) {
    outgrown_blocks blocks;
    if (!VECTOR_ROOM(store->memory, &store->outgrown, 1) ||
        !chunk_copy_resized(store, block, size_class, &blocks))
        return false;
    swap_blocks(store, block, &blocks);
    VECTOR_PUT(&store->outgrown, blocks);
    return true;
}

void partitions_settle_growth(storage *store, bool keep) {
    while (store->outgrown.count) {
        outgrown_blocks *old = &store->outgrown.items[--store->outgrown.count];
        if (!keep) swap_blocks(store, old->chunk, old);
        outgrown_free(store, old);
    }
}

void partition_set_chunk_count(storage *store, chunk *block, uint32_t count) {
    leave_open(store, block);
    block->count = count;
    join_open(store, block);
}

bool partition_grow(storage *store, partition *part, uint32_t rows) {
    archetype *shape = part->archetype;
    chunk *last = part->first_chunk ? partition_last_chunk(store, part) : NULL;
    if (last && last->layout->data_class < shape->full_class) {
        const uint32_t size_class =
            layout_class_for(store, shape, last->layout->capacity + (rows - part->room));
        if (!grow_chunk(store, last, size_class)) return false;
    }
    while (part->room < rows) {
        const uint32_t size_class =
            part->first_chunk ? shape->full_class : layout_class_for(store, shape, rows);
        chunk *fresh = chunk_create(store, shape, size_class, rows - part->room);
        if (!fresh) return false;
        partition_attach(store, part, fresh);
    }
    return true;
}

void partition_settle(storage *store, partition *part) {
    if (!part->first_chunk) {
        partition_destroy(store, part);
        return;
    }
    while (part->sequence) {
        chunk *last = partition_last_chunk(store, part);
        if (last->count) return;
        partition_detach(store, last);
        chunk_destroy(store, last);
    }
}
