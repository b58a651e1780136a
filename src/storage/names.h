/* Entities' names, and finding a child by its name.
 *
 * A name is a buffer in its entity's row, and only that is saved, copied and rolled back. Storage's
 * `names` maps a hash of a parent and a name to entities, and has every named entity under its own
 * unless it is stale. An entry may be out of date, so each is checked against the rows when it is
 * found. That is why destroying an entity or taking its name costs nothing here. */
#ifndef SHOAL_STORAGE_NAMES_H
#define SHOAL_STORAGE_NAMES_H

#include "storage/life_cycle.h"
#include "storage/rows.h"
#include <shoal/name.h>

/* Null if it has none or is dead. Any worker. */
static inline const char *name_of(const storage *store, shoal_entity entity) {
    const location at = locate(store, entity, NAME_ID);
    if (at.position == NO_POSITION) return NULL;
    const value_span name =
        cell_values(store->types.by_id.items[NAME_ID], chunk_cell(at.chunk, at.position, at.row));
    return name.count ? (const char *)name.values : NULL;
}

/* Null for a value that means no name. */
static inline const char *name_in_value(shoal_value value) {
    return value.size ? value.data : NULL;
}

/* An entity for a message, such as "7:1 ('troll')". */
typedef struct entity_label {
    char text[128];
} entity_label;

INTERNAL entity_label label_of(const storage *store, shoal_entity entity);

/* What is wrong with the bytes of a name, which include its zero, or null. */
INTERNAL const char *name_fault(const void *bytes, size_t size);
INTERNAL shoal_status check_name(const call_site *site, shoal_value value);

/* For an entity whose name or parent is new. Without memory the map is left stale. */
INTERNAL void names_enter(storage *store, shoal_entity entity);
INTERNAL void names_enter_chunk(storage *store, const chunk *block);

/* Comes before any search. False without memory. */
INTERNAL bool names_refresh(storage *store);
INTERNAL void names_trim(storage *store);

/* A name that need not end with a zero, among the children of `parent` or else the roots. */
typedef struct name_place {
    shoal_entity parent;
    const char *text;
    size_t length;
} name_place;

/* Never zero. */
INTERNAL uint64_t name_place_hash(name_place where);

/* As shoal_find does for one name. `instance` is zero for any. */
INTERNAL shoal_entity names_find(storage *store, name_place where, uint64_t instance);

/* Whether the map has the entity where it should. */
INTERNAL bool names_cover(const storage *store, shoal_entity entity);

#endif
