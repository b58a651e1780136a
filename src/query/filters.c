#include "query/filters.h"

shoal_status check_shared(const storage *store, const call_site *site, shoal_component component,
                          type **found) {
    TRY(check_component(store, site, component, found));
    return check_kind(site, *found, (*found)->desc.kind == SHOAL_SHARED,
                      "only shared components filter and group");
}

shoal_status filters_check(const storage *store, const call_site *site, const shoal_value *filters,
                           uint32_t count, uint32_t *bytes) {
    if (count > SHOAL_MAX_FILTERS)
        return FAIL(site, SHOAL_ERROR_LIMIT, "%u filters pass the limit of %d", count,
                    SHOAL_MAX_FILTERS);
    *bytes = 0;
    for (uint32_t i = 0; i < count; i++) {
        type *component;
        TRY(check_shared(store, site, filters[i].component, &component));
        TRY(check_value_size(site, component, filters[i]));
        *bytes += component->desc.size;
    }
    return SHOAL_OK;
}

void filters_fill(const storage *store, filter_list *list, const shoal_value *filters,
                  uint32_t count) {
    list->count = count;
    list->bytes.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        type *component = list->types[i] = types_get(&store->types, filters[i].component);
        ASSERT(component->desc.size <= list->bytes.capacity - list->bytes.count);
        list->offsets[i] = list->bytes.count;
        type_copy_masked(component, component->field_mask, list->bytes.items + list->bytes.count,
                         data_or_default(component, filters[i].data), 1);
        list->bytes.count += component->desc.size;
    }
}

bool filters_equal(const filter_list *a, const filter_list *b) {
    return a->count == b->count &&
           (a->count == 0 || (memcmp(a->types, b->types, a->count * sizeof(type *)) == 0 &&
                              memcmp(a->bytes.items, b->bytes.items, a->bytes.count) == 0));
}
