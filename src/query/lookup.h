/* What lookups from a batch and from the world share. */
#ifndef SHOAL_QUERY_LOOKUP_H
#define SHOAL_QUERY_LOOKUP_H

#include "storage/type_index.h"

/* It points at where storage keeps its arrays, not at the arrays, and so outlasts their growing. */
static inline shoal_finder finder_of(const storage *store, const type *component) {
    ASSERT(component->index_is_pinned && component->indexed_size == component->desc.size);
    return (shoal_finder){.pages_ = &store->records.pages.items,
                          .page_count_ = &store->records.pages.count,
                          .starts_ = &component->starts.items,
                          .size_ = component->desc.size,
                          .stride_ = component->stride,
                          .component_ = {component->id}};
}

#endif
