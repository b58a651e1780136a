/* The accessors that follow links from a batch. */
#include "query/verify.h"
#include "storage/links.h"
#include "storage/type_index.h"

/* A run begins with the index in order, and only an exclusive system can have undone that. */
static shoal_status enter_links(const shoal_batch *batch, const call_site *site, uint32_t term,
                                term_use use, const type **relation) {
    TRY(verify_use(batch, term, use));
    *relation = cursor_of(batch)->terms[term].type;
    return check_memory(site, links_refresh((*relation)->store));
}

uint32_t shoal_lookup_links(const shoal_batch *batch, uint32_t term, shoal_entity entity,
                            shoal_direction direction, shoal_entity *entities, uint32_t capacity) {
    const call_site site = batch_site(batch, __func__);
    const type *relation = NULL;
    uint32_t count = 0;
    if (enter_links(batch, &site, term, USE_LOOKUP_LINKS, &relation) == SHOAL_OK && relation)
        links_list(&site, relation, entity, direction, entities, capacity, &count);
    return count;
}

bool shoal_lookup_linked(const shoal_batch *batch, uint32_t term, shoal_entity source,
                         shoal_entity target) {
    const call_site site = batch_site(batch, __func__);
    const type *relation = NULL;
    return enter_links(batch, &site, term, USE_LOOKUP_LINKED, &relation) == SHOAL_OK && relation &&
           links_connect(relation, source, target);
}

shoal_status shoal_batch_gather_targets(const shoal_batch *batch, uint32_t relation_term,
                                        uint32_t lookup_term, void *values, bool *found,
                                        const char *type_name, size_t size) {
    TRY(verify_use(batch, relation_term, USE_GATHER_LINKS));
    TRY(verify_value(batch, lookup_term, USE_GATHER_TARGETS, type_name, size));
    if (!values) {
        const call_site site = batch_site(batch, __func__);
        return check_given(&site, false, "values");
    }
    const cursor *at = cursor_of(batch);
    const type *relation = at->terms[relation_term].type;
    const type *component = at->terms[lookup_term].type;
    const uint32_t position = at->positions[relation_term];
    const value_span links = {
        position == NO_POSITION ? NULL : chunk_cell(at->chunk, position, at->rows.first)};
    for (uint32_t row = 0; row < batch->count; row++) {
        const void *value = links.values ? indexed_value(component->store, component,
                                                         link_target_at(relation, links, row))
                                         : NULL;
        copy_value((uint8_t *)values + row * size, value ? value : component->desc.default_value,
                   size);
        if (found) found[row] = value != NULL;
    }
    return SHOAL_OK;
}
