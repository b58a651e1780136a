/* A query's shared filters. */
#ifndef SHOAL_QUERY_FILTERS_H
#define SHOAL_QUERY_FILTERS_H

#include "storage/checks.h"

/* The values lie in `bytes` one after another, without their padding's contents. Starts as zero. */
typedef struct filter_list {
    uint32_t count;
    type *types[SHOAL_MAX_FILTERS];
    uint32_t offsets[SHOAL_MAX_FILTERS];
    byte_vector bytes;
} filter_list;

static inline const void *filter_value(const filter_list *list, uint32_t index) {
    return list->bytes.items + list->offsets[index];
}

/* Refuses all but a shared component. */
INTERNAL shoal_status check_shared(const storage *store, const call_site *site,
                                   shoal_component component, type **found);

/* Checks a caller's filters, and says how much room their values take. */
INTERNAL shoal_status filters_check(const storage *store, const call_site *site,
                                    const shoal_value *filters, uint32_t count, uint32_t *bytes);

/* For checked filters, for which `list` has room. */
INTERNAL void filters_fill(const storage *store, filter_list *list, const shoal_value *filters,
                           uint32_t count);

INTERNAL bool filters_equal(const filter_list *a, const filter_list *b);

#endif
