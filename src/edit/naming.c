#include "edit/naming.h"

#include "storage/node.h"

static shoal_status refuse_clash(const storage *store, const call_site *site, name_place where) {
    if (is_null_entity(where.parent))
        return FAIL(site, SHOAL_ERROR_NAME_CLASH, "two roots would be named '%s'; rename one first",
                    where.text);
    return FAIL(site, SHOAL_ERROR_NAME_CLASH,
                "entity %s would have two children named '%s'; rename one first",
                label_of(store, where.parent).text, where.text);
}

static shoal_status check_place_is_free(storage *store, const call_site *site, name_place where) {
    TRY(check_memory(site, names_refresh(store)));
    return names_find(store, where, 0).generation ? refuse_clash(store, site, where) : SHOAL_OK;
}

const char *creation_name(const creation *wanted) {
    for (uint32_t i = 0; i < wanted->value_count; i++) {
        if (wanted->values[i].component.id == NAME_ID) return name_in_value(wanted->values[i]);
    }
    return NULL;
}

shoal_status check_creation_name(storage *store, const call_site *site, const creation *wanted) {
    const char *name = creation_name(wanted);
    if (!name) return SHOAL_OK;
    const name_place where = {wanted->parent, name, strlen(name)};
    return wanted->count > 1 ? refuse_clash(store, site, where)
                             : check_place_is_free(store, site, where);
}

typedef VECTOR(name_place) place_vector;

static int compare_places(const void *first, const void *second) {
    const name_place *a = first;
    const name_place *b = second;
    /* The roots' null parent has the index of the world's first entity. */
    const int order = memcmp(&a->parent, &b->parent, sizeof a->parent);
    return order ? order : strcmp(a->text, b->text);
}

/* One of `name` and `parent` is null, and stays as it is. An entity that is in its place already is
 * not asked to leave it, even if a scene has put a namesake there. */
static shoal_status check_each_place(storage *store, const call_site *site,
                                     const shoal_entity *entities, uint32_t count, const char *name,
                                     const shoal_entity *parent, place_vector *taken) {
    for (uint32_t i = 0; i < count; i++) {
        const char *old_name = name_of(store, entities[i]);
        if (!name && !old_name) continue;
        const shoal_entity old_parent = parent_of(store, entities[i]);
        name_place where = {parent ? *parent : old_parent, name ? name : old_name};
        where.length = strlen(where.text);
        if (old_name && shoal_same(where.parent, old_parent) && strcmp(where.text, old_name) == 0)
            continue;
        TRY(check_place_is_free(store, site, where));
        if (count > 1) TRY(check_memory(site, VECTOR_PUSH(store->memory, taken, where)));
    }
    VECTOR_SORT(taken, compare_places);
    for (uint32_t i = 1; i < taken->count; i++) {
        if (compare_places(&taken->items[i - 1], &taken->items[i]) == 0)
            return refuse_clash(store, site, taken->items[i]);
    }
    return SHOAL_OK;
}

static shoal_status check_places(storage *store, const call_site *site,
                                 const shoal_entity *entities, uint32_t count, const char *name,
                                 const shoal_entity *parent) {
    place_vector taken = {0};
    const shoal_status status =
        check_each_place(store, site, entities, count, name, parent, &taken);
    VECTOR_FREE(store->memory, &taken);
    return status;
}

shoal_status check_renaming(storage *store, const call_site *site, const shoal_entity *entities,
                            uint32_t count, const char *name) {
    return name ? check_places(store, site, entities, count, name, NULL) : SHOAL_OK;
}

shoal_status check_names_under(storage *store, const call_site *site, const shoal_entity *entities,
                               uint32_t count, shoal_entity parent) {
    return check_places(store, site, entities, count, NULL, &parent);
}
