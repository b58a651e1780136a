/* Finds entities by a number, which any number of them may share. Entering one, and taking it out,
 * costs the same however many do. It goes by the entity's index, and holds no generation. */
#ifndef SHOAL_STORAGE_ENTITY_MAP_H
#define SHOAL_STORAGE_ENTITY_MAP_H

#include "base/hash.h"
#include "base/vector.h"

/* Entries whose key is not zero are in the list of their bucket, linked by entity index plus one.
 */
typedef struct map_entry {
    uint64_t key;
    uint32_t previous, next;
} map_entry;

enum { MAP_PAGE_ENTRIES = 256 };

/* Starts as zero. */
typedef struct entity_map {
    VECTOR(map_entry *) pages; /* By entity index. A page may be null. */
    u32_vector buckets;        /* Their number is zero or a power of two. */
    uint32_t count;            /* Of the entries in buckets. */
} entity_map;

static inline map_entry *map_entry_at(const entity_map *map, uint32_t index) {
    return &map->pages.items[index / MAP_PAGE_ENTRIES][index % MAP_PAGE_ENTRIES];
}

/* Zero if it is not entered. */
static inline uint64_t map_key_of(const entity_map *map, uint32_t index) {
    const uint32_t page = index / MAP_PAGE_ENTRIES;
    return page < map->pages.count && map->pages.items[page] ? map_entry_at(map, index)->key : 0;
}

static inline uint32_t *map_bucket(const entity_map *map, uint64_t key) {
    return &map->buckets.items[hash_number(key, 0) & (map->buckets.count - 1)];
}

/* A search for the entities of one key. The one in hand may be taken out meanwhile. */
typedef struct map_search {
    uint64_t key;
    uint32_t next, index;
} map_search;

static inline map_search map_search_for(const entity_map *map, uint64_t key) {
    return (map_search){key, map->count ? *map_bucket(map, key) : 0};
}

/* Sets `index` to the next, in no promised order. False after the last. */
static inline bool map_search_next(const entity_map *map, map_search *search) {
    while (search->next) {
        search->index = search->next - 1;
        const map_entry *entry = map_entry_at(map, search->index);
        search->next = entry->next;
        if (entry->key == search->key) return true;
    }
    return false;
}

/* Replaces the entity's key; zero takes it out. Without memory it is false, and the entity is out.
 */
INTERNAL bool map_enter(memory *heap, entity_map *map, uint32_t index, uint64_t key);
INTERNAL void map_free(memory *heap, entity_map *map);

#endif
