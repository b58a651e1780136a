#include "storage/entity_map.h"

enum { FEWEST_BUCKETS = 16, MAP_PAGE_BYTES = MAP_PAGE_ENTRIES * sizeof(map_entry) };

static void link_entry(entity_map *map, uint32_t index, uint64_t key) {
    uint32_t *first = map_bucket(map, key);
    *map_entry_at(map, index) = (map_entry){key, 0, *first};
    if (*first) map_entry_at(map, *first - 1)->previous = index + 1;
    *first = index + 1;
    map->count++;
}

static void unlink_entry(entity_map *map, uint32_t index) {
    map_entry *entry = map_entry_at(map, index);
    ASSERT(entry->key && map->count);
    uint32_t *link = entry->previous ? &map_entry_at(map, entry->previous - 1)->next
                                     : map_bucket(map, entry->key);
    *link = entry->next;
    if (entry->next) map_entry_at(map, entry->next - 1)->previous = entry->previous;
    *entry = (map_entry){0};
    map->count--;
}

static bool double_buckets(memory *heap, entity_map *map) {
    u32_vector doubled = {0};
    if (!VECTOR_EXTEND(heap, &doubled, max_u32(FEWEST_BUCKETS, map->buckets.count * 2)))
        return false;
    VECTOR_FREE(heap, &map->buckets);
    map->buckets = doubled;
    map->count = 0;
    for (uint32_t page = 0; page < map->pages.count; page++) {
        const map_entry *entries = map->pages.items[page];
        for (uint32_t i = 0; entries && i < MAP_PAGE_ENTRIES; i++) {
            if (entries[i].key) link_entry(map, page * MAP_PAGE_ENTRIES + i, entries[i].key);
        }
    }
    return true;
}

static bool make_room_for_entry(memory *heap, entity_map *map, uint32_t index) {
    const uint32_t page = index / MAP_PAGE_ENTRIES;
    if (!VECTOR_EXTEND(heap, &map->pages, page + 1)) return false;
    if (!map->pages.items[page]) map->pages.items[page] = memory_new(heap, MAP_PAGE_BYTES);
    return map->pages.items[page] && (map->count < map->buckets.count || double_buckets(heap, map));
}

bool map_enter(memory *heap, entity_map *map, uint32_t index, uint64_t key) {
    const uint64_t entered = map_key_of(map, index);
    if (entered == key) return true;
    if (entered) unlink_entry(map, index);
    if (!key) return true;
    if (!make_room_for_entry(heap, map, index)) return false;
    link_entry(map, index, key);
    return true;
}

void map_free(memory *heap, entity_map *map) {
    for (uint32_t page = 0; page < map->pages.count; page++)
        memory_delete(heap, map->pages.items[page], MAP_PAGE_BYTES);
    VECTOR_FREE(heap, &map->pages);
    VECTOR_FREE(heap, &map->buckets);
    map->count = 0;
}
