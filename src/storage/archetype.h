/* Archetypes, the layouts of their chunks, and the edges between them. */
#ifndef SHOAL_STORAGE_ARCHETYPE_H
#define SHOAL_STORAGE_ARCHETYPE_H

#include "storage/storage.h"

/* A type's place in an archetype's order is its position. */
enum { NO_POSITION = 0xFFFF, NO_SLOT = 0xFF, SMALLEST_CHUNK_CLASS = 6, CHUNK_CLASSES = 30 };

/* Finds positions by linear probing. A slot is id << 16 | position, or zero. */
typedef struct position_map {
    const uint32_t *slots;
    uint32_t mask;
} position_map;

static ALWAYS_INLINE uint32_t position_find(position_map map, uint32_t id) {
    for (uint32_t slot = id & map.mask; map.slots[slot]; slot = (slot + 1) & map.mask) {
        if (map.slots[slot] >> 16 == id) return map.slots[slot] & 0xFFFF;
    }
    return NO_POSITION;
}

typedef struct place {
    uint32_t offset; /* Of a column in the data block, or of a chunk value in the side block. */
    uint32_t size;   /* Of a column's value, else zero. */
    uint32_t bits;   /* Of the type's enabled_bits in the side block, else zero. */
} place;

/* Where things lie in an archetype's chunks of one size class. The data block depends only on the
 * columns, and the side block not on plain tags, so chunks can be relabelled. */
typedef struct chunk_layout {

    position_map positions;
    archetype *archetype;
    uint32_t capacity, entities_offset;
    uint32_t data_class, side_class, side_bytes;
    uint32_t slot;         /* In a strip, which is then the data block; else NO_SLOT. */
    uint32_t key_position; /* Or NO_POSITION. Here, since every write asks. */
    place places[];
} chunk_layout;

/* The change from one archetype to another, by at most one type. It is its own copy plan: the other
 * positions only shift by one. */
typedef struct edge {
    archetype *source, *target;
    uint32_t id;
    uint32_t added;   /* A position in the target, or NO_POSITION. */
    uint32_t removed; /* A position in the source, or NO_POSITION. */
    uint64_t *stamp;  /* The type's, among its `move_stamps`. Null if no type changes. */
} edge;

static inline uint32_t edge_source_position(const edge *step, uint32_t position) {
    return position - (position > step->added) + (position >= step->removed);
}

static inline edge edge_within(archetype *both) {
    return (edge){both, both, 0, NO_POSITION, NO_POSITION, NULL};
}

/* What makes an archetype's entities more than plain bytes to create and destroy. */
enum {
    SENDS_ADDED = 1 << ADDITION,
    SENDS_REMOVED = 1 << REMOVAL,
    HAS_LIFE_CYCLES = 4,
    HAS_NODE = 8,
    HAS_KEY = 16,
    HAS_LINKS = 32,
    HAS_NAME = 64
};

/* Positions run: columns, shared types from `column_end`, chunk types from `shared_end`,
 * enableable tags from `chunk_end`, plain tags from `stamped_end`. */
struct archetype {
    position_map positions;
    type **types;
    uint32_t count, column_end, shared_end, chunk_end, stamped_end;
    uint32_t first_partition;
    uint64_t chunk_version; /* Storage's, when a chunk last joined or left. */
    uint64_t set_hash;
    bool has_indexed_type; /* Or once had. */
    bool refers;           /* A column has entity fields. */
    uint32_t enableable_count, traits;
    uint16_t *enableable; /* Their positions. */
    shoal_component *components;
    uint32_t index, row_bytes;
    uint32_t holds;      /* By checkpoints. */
    uint32_t full_class; /* Of chunks that have stopped growing. */
    chunk_layout *layouts[CHUNK_CLASSES];
    chunk_layout **slot_layouts; /* Null until it has a chunk in a strip. */
    uint64_t strip_signature;
    uint32_t standard_chunks, chunk_count; /* In its partitions. */
    size_t chunk_bytes;                    /* Of all those. */
    key_index *keys;                       /* Storage's. */
    arena arena;
};

static inline uint32_t archetype_position(const archetype *shape, uint32_t id) {
    return position_find(shape->positions, id);
}
static inline uint32_t archetype_shared_count(const archetype *shape) {
    return shape->shared_end - shape->column_end;
}
static inline bool archetype_has_chunk_values(const archetype *shape) {
    return shape->chunk_end != shape->shared_end;
}

static inline bool archetype_sends(const archetype *shape, observed_event which) {
    return shape->traits >> which & 1;
}

INTERNAL void archetype_find_traits(archetype *shape);

/* `types` are distinct and in any order. Null without memory. */
INTERNAL archetype *archetype_of(storage *store, type *const *types, uint32_t count);

static inline uint64_t edge_hash(const archetype *source, const type *toggled) {
    /* Doubled, or edges into one archetype would all collide. */
    return source->set_hash + 2 * toggled->set_hash;
}

static ALWAYS_INLINE bool edge_has_ends(const void *item, const void *key) {
    const edge *a = item;
    const edge *b = key;
    return a->source == b->source && a->id == b->id;
}

/* The edge that removes the type if it is present, and else adds it. Null if it was never taken. */
static ALWAYS_INLINE const edge *edge_find(const storage *store, archetype *source,
                                           const type *toggled) {
    return hash_set_find(&store->edge_set, edge_hash(source, toggled), edge_has_ends,
                         &(edge){.source = source, .id = toggled->id});
}

INTERNAL const edge *edge_create(storage *store, archetype *source, type *toggled);

/* The same, but null only without memory. */
static inline const edge *edge_toggling(storage *store, archetype *source, type *toggled) {
    const edge *known = edge_find(store, source, toggled);
    return known ? known : edge_create(store, source, toggled);
}

/* Takes back the archetypes from this index on, which no query has seen, unless one is in use. */
INTERNAL void archetypes_drop_from(storage *store, uint32_t first);

/* Frees all edges and the archetypes that nothing uses, and renumbers the rest. */
INTERNAL void archetypes_trim(storage *store);

#endif
