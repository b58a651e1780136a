/* The accessors that reach any entity from a batch. */
#include "query/lookup.h"

#include "query/verify.h"

static ALWAYS_INLINE const void *looked_up_value(const shoal_batch *batch, uint32_t term,
                                                 shoal_entity entity) {
    const cursor *at = cursor_of(batch);
    return indexed_value(at->pass->store, at->terms[term].type, entity);
}

/* Apart, so that the usual way needs no stack frame. */
static NEVER_INLINE const void *verify_and_read(const shoal_batch *batch, uint32_t term,
                                                shoal_entity entity, const char *type_name,
                                                size_t size) {
    return verify_type(batch, term, USE_LOOKUP_READ, type_name, size) == SHOAL_OK
               ? looked_up_value(batch, term, entity)
               : NULL;
}

const void *shoal_lookup_read(const shoal_batch *batch, uint32_t term, shoal_entity entity,
                              const char *type_name, size_t size) {
    if (!value_is_verified(batch, term, USE_LOOKUP_READ, type_name, size))
        return verify_and_read(batch, term, entity, type_name, size);
    return looked_up_value(batch, term, entity);
}

shoal_finder shoal_lookup_open(const shoal_batch *batch, uint32_t term, const char *type_name,
                               size_t size) {
    if (verify_value(batch, term, USE_LOOKUP_OPEN, type_name, size) != SHOAL_OK)
        return (shoal_finder){0};
    const cursor *at = cursor_of(batch);
    return (shoal_finder){FINDER_MEMBERS(at->pass->store, at->terms[term].type), .batch_ = batch,
                          .type_name_ = type_name, .term_ = term};
}

void *shoal_lookup_write(const shoal_batch *batch, uint32_t term, shoal_entity entity,
                         const char *type_name, size_t size) {
    if (verify_value(batch, term, USE_LOOKUP_WRITE, type_name, size) != SHOAL_OK) return NULL;
    const location found = look_up(batch, term, entity);
    if (found.position == NO_POSITION) return NULL;
    chunk_mark_written(found.chunk, found.position, cursor_of(batch)->pass->stamp);
    return (void *)location_value(found);
}

static ALWAYS_INLINE void gather(const storage *store, const type *component,
                                 const shoal_entity *entities, uint32_t count, uint8_t *values,
                                 size_t size) {
    /* Copies stay in registers, whereas any byte written to `values` might be the originals. */
    record_page *const pages = store->records.pages.items;
    const uint32_t page_count = store->records.pages.count;
    uint8_t **const starts = component->starts.items;
    const shoal_finder finder = {&pages, &page_count, &starts, size, size};
    for (uint32_t i = 0; i < count; i++) {
        const void *cell = shoal_finder_read(&finder, entities[i], size);
        copy_value(values + i * size, cell ? cell : component->desc.default_value, size);
    }
}

shoal_status shoal_lookup_gather(const shoal_batch *batch, uint32_t term,
                                 const shoal_entity *entities, uint32_t count, void *values,
                                 const char *type_name, size_t size) {
    TRY(verify_value(batch, term, USE_LOOKUP_GATHER, type_name, size));
    if (count && (!entities || !values)) {
        const call_site site = batch_site(batch, __func__);
        return check_given(&site, false, entities ? "values" : "entities");
    }
    const cursor *at = cursor_of(batch);
    if (size == 1) {
        gather(at->pass->store, at->terms[term].type, entities, count, values, 1);
    } else {
        gather(at->pass->store, at->terms[term].type, entities, count, values, size);
    }
    return SHOAL_OK;
}

bool shoal_lookup_has(const shoal_batch *batch, uint32_t term, shoal_entity entity) {
    return verify_use(batch, term, USE_LOOKUP_HAS) == SHOAL_OK &&
           looked_up_value(batch, term, entity);
}

bool shoal_lookup_enabled(const shoal_batch *batch, uint32_t term, shoal_entity entity) {
    if (verify_use(batch, term, USE_LOOKUP_ENABLED) != SHOAL_OK) return false;
    const location found = look_up(batch, term, entity);
    return found.position != NO_POSITION &&
           chunk_row_enabled(found.chunk, found.position, found.row);
}

shoal_status shoal_lookup_enable(const shoal_batch *batch, uint32_t term, shoal_entity entity,
                                 bool enabled) {
    TRY(verify_use(batch, term, USE_LOOKUP_ENABLE));
    const cursor *at = cursor_of(batch);
    const call_site site = batch_site(batch, __func__);
    const location found = look_up(batch, term, entity);
    TRY(check_present(&site, found, entity, at->terms[term].type));
    switch_row(at, found, enabled);
    return SHOAL_OK;
}

static COLD void refuse_looking(const shoal_batch *batch, const char *call) {
    const call_site site = batch_site(batch, call);
    if (check_batch(batch, &site) != SHOAL_OK) return;
    error_report(&site, SHOAL_ERROR_UNDECLARED,
                 "this job runs beside the world and may not look into it");
}

static ALWAYS_INLINE shoal_location find_location(const shoal_batch *batch, shoal_entity entity,
                                                  const char *call) {
    if (!batch || !cursor_of(batch)->pass->store) {
        refuse_looking(batch, call);
        return (shoal_location){0};
    }
    const record *found = record_find(&cursor_of(batch)->pass->store->records, entity);
    if (!found) return (shoal_location){0};
    const chunk *block = chunk_at(cursor_of(batch)->pass->store, found->chunk);
    return (shoal_location){found->chunk, found->row, block->count, chunk_entities(block)};
}

bool shoal_lookup_alive(const shoal_batch *batch, shoal_entity entity) {
    return find_location(batch, entity, __func__).chunk != 0;
}

shoal_location shoal_lookup_location(const shoal_batch *batch, shoal_entity entity) {
    return find_location(batch, entity, __func__);
}
