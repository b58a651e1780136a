#include "storage/names.h"

#include "base/text.h"
#include "storage/node.h"
#include "storage/values.h"

entity_label label_of(const storage *store, shoal_entity entity) {
    entity_label label;
    text written = text_in(label.text, sizeof label.text);
    const char *name = name_of(store, entity);
    text_add(&written, "%u:%u", ENTITY_PARTS(entity));
    if (!name) return label;
    /* A long name is cut between characters. */
    size_t length = (size_t)min_u64(strlen(name), 96);
    while (((uint8_t)name[length] & 0xC0) == 0x80) length--;
    text_add(&written, " ('%.*s%s')", (int)length, name, name[length] ? "..." : "");
    return label;
}

/* The bytes of the character at `text`, which ends with a zero, or 0 if it is not UTF-8. */
static uint32_t character_bytes(const uint8_t *bytes) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80) return 1;
    const uint32_t count = 1U + (bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & 0x7FU >> count;
    if (count == 1 || bytes[0] >= 0xF8) return 0;
    for (uint32_t i = 1; i < count; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least[count] && code <= 0x10FFFF && !is_surrogate ? count : 0;
}

const char *name_fault(const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    if (size > SHOAL_MAX_NAME_BYTES + 1) return "passes the limit of 1,023 bytes";
    if (size == 0) return NULL;
    if (memchr(next, 0, size) != next + size - 1)
        return "must end with its only zero; use shoal_named";
    if (size == 1) return "cannot be empty";
    for (uint32_t count; *next; next += count) {
        count = character_bytes(next);
        if (!count) return "must be UTF-8";
        if (*next == '/') return "cannot hold a '/', which joins the names of a path";
    }
    return NULL;
}

shoal_status check_name(const call_site *site, shoal_value value) {
    const char *fault = name_fault(value.data, value.size);
    if (!fault) return SHOAL_OK;
    return FAIL(site,
                value.size > SHOAL_MAX_NAME_BYTES + 1 ? SHOAL_ERROR_LIMIT
                                                      : SHOAL_ERROR_INVALID_ARGUMENT,
                "a name %s", fault);
}

uint64_t name_place_hash(name_place where) {
    return hash_bytes(where.text, where.length,
                      (uint64_t)where.parent.generation << 32 | where.parent.index) |
           1;
}

/* Its text is null if it has no name. */
static name_place place_of_name(const storage *store, shoal_entity entity) {
    const char *name = name_of(store, entity);
    return (name_place){name ? parent_of(store, entity) : (shoal_entity){0}, name,
                        name ? strlen(name) : 0};
}

void names_enter(storage *store, shoal_entity entity) {
    const name_place where =
        store->names_are_stale ? (name_place){0} : place_of_name(store, entity);
    if (where.text)
        store->names_are_stale =
            !map_enter(store->memory, &store->names, entity.index, name_place_hash(where));
}

void names_enter_chunk(storage *store, const chunk *block) {
    for (uint32_t row = 0; chunk_archetype(block)->traits & HAS_NAME && row < block->count; row++)
        names_enter(store, chunk_entities(block)[row]);
}

bool names_refresh(storage *store) {
    if (!store->names_are_stale) return true;
    store->names_are_stale = false;
    EACH_CHUNK(block, store) names_enter_chunk(store, block);
    return !store->names_are_stale;
}

void names_trim(storage *store) {
    uint32_t named = 0;
    EACH_CHUNK(block, store) named += chunk_archetype(block)->traits & HAS_NAME ? block->count : 0;
    if (named > store->names.buckets.count / 4) return;
    map_free(store->memory, &store->names);
    store->names_are_stale = true;
}

static uint64_t instance_of(const storage *store, shoal_entity entity) {
    const location at = locate(store, entity, INSTANCE_ID);
    return at.position == NO_POSITION ? 0 : ((const shoal_instance *)location_value(at))->id;
}

static bool comes_first_of_namesakes(const storage *store, shoal_entity one, shoal_entity other) {
    const int order = compare_u64(instance_of(store, one), instance_of(store, other));
    return order ? order < 0 : one.index < other.index;
}

shoal_entity names_find(storage *store, name_place where, uint64_t instance) {
    ASSERT(!store->names_are_stale);
    entity_map *map = &store->names;
    shoal_entity first = {0};
    for (map_search search = map_search_for(map, name_place_hash(where));
         map_search_next(map, &search);) {
        const record *slot = record_slot(&store->records, search.index);
        const shoal_entity entity = {search.index, slot ? slot->generation : 0};
        const name_place own = place_of_name(store, entity);
        if (!own.text) {
            map_enter(store->memory, map, search.index, 0);
        } else if (own.length == where.length && shoal_same(own.parent, where.parent) &&
                   memcmp(own.text, where.text, own.length) == 0 &&
                   (!instance || instance_of(store, entity) == instance) &&
                   (!first.generation || comes_first_of_namesakes(store, entity, first))) {
            first = entity;
        }
    }
    return first;
}

bool names_cover(const storage *store, shoal_entity entity) {
    const name_place where = place_of_name(store, entity);
    return store->names_are_stale || !where.text ||
           map_key_of(&store->names, entity.index) == name_place_hash(where);
}
