/* What lookups from a batch and from the world share. */
#ifndef SHOAL_QUERY_LOOKUP_H
#define SHOAL_QUERY_LOOKUP_H

#include "storage/type_index.h"

/* A finder points at where storage keeps its arrays, not at the arrays, and so outlasts their
 * growing. This is a macro so that the finder is built once, in the place that it is returned in.
 */
#define FINDER_MEMBERS(store, component)                                                   \
    .pages_ = &(store)->records.pages.items, .page_count_ = &(store)->records.pages.count, \
    .starts_ = &(component)->starts.items, .size_ = (component)->desc.size,                \
    .stride_ = (component)->stride

#endif
