#include "snapshot/image.h"

static shoal_status plan_migrations(reader *load) {
    storage *store = load->image->store;
    shoal_load_result *result = &load->image->result;
    const call_site *site = load->in.site;
    u32_vector source_of = {0};
    shoal_status status = check_memory(
        site, VECTOR_EXTEND(store->memory, &load->migrations, load->schema.types.count) &&
                  VECTOR_EXTEND(store->memory, &source_of, store->types.by_id.count));
    for (uint32_t i = 0; status == SHOAL_OK && i < load->migrations.count; i++) {
        migration *plan = &load->migrations.items[i];
        status = migration_plan(store, &load->in, &load->schema.types.items[i], plan);
        result->skipped_types += !plan->target;
        if (status != SHOAL_OK || !plan->target) continue;
        result->migrated_types += plan->changed;
        result->dropped_fields += plan->dropped_fields;
        load->image->has_references |= plan->target->entity_offsets.count != 0;
        uint32_t *source = &source_of.items[plan->target->id];
        if (*source)
            status = FAIL(site, SHOAL_ERROR_MIGRATION,
                          "the saved types '%s' and '%s' would both become '%s'; skip one",
                          load->schema.types.items[*source - 1].name, plan->saved->name,
                          plan->target->desc.name);
        *source = i + 1;
    }
    load->instance_type = store->types.by_id.items[INSTANCE_ID];
    VECTOR_FREE(store->memory, &source_of);
    return status;
}

static shoal_status read_keys(reader *load) {
    input *in = &load->in;
    image *staged = load->image;
    const uint32_t count = (uint32_t)(in->part.left / sizeof(uint64_t));
    TRY(check_part(in, PART_KEYS));
    /* Touched here, so that committing does not pay for fresh pages. */
    TRY(check_memory(in->site,
                     VECTOR_EXTEND(staged->store->memory, &staged->ids,
                                   staged->has_references ? staged->result.entity_count : 0) &&
                         VECTOR_EXTEND(staged->store->memory, &staged->keyed, count) &&
                         VECTOR_RESERVE(staged->store->memory, &staged->keys, count)));
    for (uint32_t i = 0; i < count; i++) VECTOR_PUT(&staged->keys, take_u64(&in->part));
    return input_next(in);
}

static shoal_status read_roots(reader *load) {
    input *in = &load->in;
    const uint32_t count = (uint32_t)(in->part.left / sizeof(uint32_t));
    TRY(check_part(in, PART_ROOTS));
    TRY(check_memory(in->site,
                     VECTOR_RESERVE(load->image->store->memory, &load->root_order, count)));
    for (uint32_t i = 0; i < count; i++) VECTOR_PUT(&load->root_order, take_u32(&in->part));
    return input_next(in);
}

static shoal_status read_blob(reader *load) {
    input *in = &load->in;
    memory *heap = load->image->store->memory;
    const size_t size = in->part.left;
    TRY(check_part(in, PART_BLOB));
    TRY(check_sound(in, size <= MOST_BLOB_BYTES, "a blob is too large"));
    blob *fresh = VECTOR_ROOM(heap, &load->image->blobs, 1) ? blob_allocate(heap, size) : NULL;
    if (!fresh) return FAIL_MEMORY(in->site);
    VECTOR_PUT(&load->image->blobs, fresh);
    memcpy(blob_bytes(fresh), in->part.at, size);
    take_bytes(&in->part, size);
    fresh->id = blob_hash(fresh);
    return input_next(in);
}

static shoal_status read_parts(reader *load) {
    input *in = &load->in;
    image *staged = load->image;
    if (in->header.is_scene != staged->is_scene)
        return FAIL(in->site, SHOAL_ERROR_WRONG_KIND, "'%s' is a %s", in->name,
                    staged->is_scene ? "snapshot; use shoal_snapshot_load"
                                     : "scene; use shoal_scene_load");
    TRY(schema_read(in, &load->schema));
    os_lock(&staged->store->types.mutex);
    const shoal_status planned = plan_migrations(load);
    os_unlock(&staged->store->types.mutex);
    TRY(planned);
    staged->result.exact =
        !staged->result.migrated_types && !staged->result.skipped_types &&
        (staged->is_scene || (in->header.chunk_class == staged->store->blocks.standard_class &&
                              in->header.chunk_rows == staged->store->chunk_rows));
    load->keeps_chunks = staged->result.exact && !staged->is_scene;
    while (in->tag == PART_PARTITION) TRY(read_partition(load));
    TRY(check_sound(in, staged->result.entity_count == in->header.entity_count,
                    "its chunks hold another number of entities than its header says"));
    TRY(staged->is_scene ? read_keys(load) : read_records(load));
    if (!staged->is_scene) TRY(read_timeline(load));
    if (staged->is_scene && in->header.version > 1) TRY(read_roots(load));
    while (in->tag) TRY(read_blob(load));
    TRY(check_links_and_names(load));
    return check_hierarchy(load);
}

shoal_status image_read(image *staged, storage *store, const call_site *site,
                        const shoal_load_desc *desc, bool is_scene) {
    staged->store = store;
    staged->is_scene = is_scene;
    staged->shapes.memory = store->memory;
    staged->shapes.blocks.standard_class = store->blocks.standard_class;
    staged->shapes.chunk_rows = store->chunk_rows;
    reader load = {.image = staged};
    shoal_status status = input_open(&load.in, site, desc);
    if (status == SHOAL_OK) status = read_parts(&load);
    input_close(&load.in);
    for (uint32_t i = 0; i < load.migrations.count; i++)
        migration_free(store->memory, &load.migrations.items[i]);
    VECTOR_FREE(store->memory, &load.migrations);
    VECTOR_FREE(store->memory, &load.root_order);
    schema_free(store->memory, &load.schema);
    return status;
}

void image_free(image *staged) {
    storage *store = staged->store;
    memory *heap = store->memory;
    for (uint32_t i = 0; i < staged->made.count; i++) {
        const made_cells *made = &staged->made.items[i];
        cells_drop(made->type, made->cells, made->count);
    }
    for (uint32_t i = 0; i < staged->chunks.count; i++)
        chunk_free_blocks(store, &staged->chunks.items[i]);
    for (uint32_t i = 0; i < staged->blobs.count; i++) blob_free(heap, staged->blobs.items[i]);
    archetypes_trim(&staged->shapes);
    records_destroy(&staged->records, &store->blocks);
    timeline_free(heap, &staged->timeline);
    VECTOR_FREE(heap, &staged->partitions);
    VECTOR_FREE(heap, &staged->chunks);
    VECTOR_FREE(heap, &staged->made);
    VECTOR_FREE(heap, &staged->bytes);
    VECTOR_FREE(heap, &staged->open_chunks);
    VECTOR_FREE(heap, &staged->blobs);
    VECTOR_FREE(heap, &staged->keys);
    VECTOR_FREE(heap, &staged->outside_parents);
    VECTOR_FREE(heap, &staged->ids);
    VECTOR_FREE(heap, &staged->keyed);
}
