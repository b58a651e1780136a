/* Merges a prepared scene into a live world, under new ids. */
#include "edit/observers.h"
#include "snapshot/adopt.h"
#include "storage/keys.h"
#include "storage/node.h"

static shoal_entity resolve_reference(image *staged, shoal_entity saved) {
    if (saved.generation == REFERS_INSIDE && saved.index < staged->ids.count)
        return staged->ids.items[saved.index];
    const shoal_entity found =
        saved.generation == REFERS_TO_KEY && saved.index < staged->keyed.count
            ? staged->keyed.items[saved.index]
            : (shoal_entity){0};
    staged->result.lost_references += !found.generation && !is_null_entity(saved);
    return found;
}

static void remap_values(image *staged, const type *component, value_span span) {
    for (uint32_t field = 0; field < component->entity_offsets.count; field++) {
        for (uint32_t i = 0; i < span.count; i++)
            type_set_entity_field(
                component, span.values, i, field,
                resolve_reference(staged, type_entity_field(component, span.values, i, field)));
    }
}

/* The links of one cell so far, as they were saved. */
typedef struct link_filter {
    image *staged;
    value_span links;
    uint32_t kept;
} link_filter;

/* A link to an entity outside is kept only if it leaves that entity as it is. Two may have come to
 * the same one by their keys. */
static bool link_can_be_followed(void *context, const type *relation, shoal_entity saved) {
    link_filter *filter = context;
    image *staged = filter->staged;
    const uint32_t lost = staged->result.lost_references;
    const shoal_entity target = resolve_reference(staged, saved);
    const bool leads_out = saved.generation != REFERS_INSIDE;
    bool keeps = target.generation && !(leads_out && relation_binds_target(relation));
    for (uint32_t i = 0; keeps && leads_out && i < filter->kept; i++)
        keeps = !shoal_same(resolve_reference(staged, link_target_at(relation, filter->links, i)),
                            target);
    staged->result.lost_references = lost + !keeps;
    filter->kept += keeps;
    return keeps;
}

static void drop_lost_links(image *staged, const chunk *block, uint32_t position) {
    const type *relation = chunk_archetype(block)->types[position];
    for (uint32_t row = 0; row < block->count; row++) {
        void *cell = chunk_cell(block, position, row);
        links_keep_if(relation, cell, link_can_be_followed,
                      &(link_filter){staged, links_in_cell(relation, cell)});
    }
}

static bool resolve_keys(image *staged) {
    if (staged->keys.count && !keys_catch_up(staged->store)) return false;
    for (uint32_t i = 0; i < staged->keys.count; i++)
        staged->keyed.items[i] = keys_find(staged->store, staged->keys.items[i]);
    return true;
}

/* Leaves each root's parent in the editor's `entities`, and each parent once in its selection. */
static shoal_status plan_parents(editor *edit, const call_site *site, image *staged) {
    entity_vector *parents = &edit->entities;
    parents->count = 0;
    if (staged->outside_parents.count == 0) return SHOAL_OK;
    TRY(check_memory(site,
                     VECTOR_RESERVE(edit->store->memory, parents, staged->outside_parents.count)));
    for (uint32_t i = 0; i < staged->outside_parents.count; i++)
        VECTOR_PUT(parents, resolve_reference(staged, staged->outside_parents.items[i].parent));
    TRY(check_memory(site,
                     select_list(&edit->picked, edit->store, parents->items, parents->count)));
    for (uint32_t i = 0; i < edit->picked.list.count; i++)
        TRY(plan_parenthood(edit, site, edit->picked.list.items[i]));
    return check_memory(site, editor_reserve_targets(edit));
}

static shoal_status check_extras(const storage *store, const call_site *site, const image *staged,
                                 extra_values extras) {
    TRY(check_given(site, extras.values || !extras.count, "the shared values"));
    if (extras.count > SHOAL_MAX_TYPES_PER_ENTITY)
        return FAIL(site, SHOAL_ERROR_LIMIT, "%u values pass the limit of %d types on an entity",
                    extras.count, SHOAL_MAX_TYPES_PER_ENTITY);
    for (uint32_t i = 0; i < extras.count; i++) {
        type *component;
        TRY(check_value(store, site, extras.values[i], &component));
        TRY(check_kind(site, component,
                       component->desc.kind == SHOAL_SHARED && component->id != INSTANCE_ID,
                       "a scene is stamped only with shared values of your own"));
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (extras.values[earlier].component.id == component->id)
                return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "'%s' is given twice",
                            component->desc.name);
        }
    }
    for (uint32_t i = 0; i < staged->shapes.archetypes.count; i++) {
        if (staged->shapes.archetypes.items[i]->count + extras.count > SHOAL_MAX_TYPES_PER_ENTITY)
            return FAIL(site, SHOAL_ERROR_LIMIT,
                        "with these values an entity would pass the limit of %d types",
                        SHOAL_MAX_TYPES_PER_ENTITY);
    }
    return check_entity_room(store, site, staged->result.entity_count);
}

static bool plan_scene(editor *edit, image *staged, extra_values extras) {
    storage *store = edit->store;
    if (!records_reserve(&store->records, &store->blocks, staged->result.entity_count))
        return false;
    records_peek(&store->records, staged->ids.count, staged->ids.items);
    if (!adoption_plan(edit, staged, extras, remap_values)) return false;
    for (uint32_t i = 0; i < staged->chunks.count; i++) {
        if (!observers_reserve(edit, chunk_archetype(adopted_chunk(staged, i)), ADDITION,
                               staged->chunks.items[i].count))
            return false;
    }
    return true;
}

static void enter_chunk(editor *edit, image *staged, partition *part, chunk *block) {
    storage *store = edit->store;
    const archetype *shape = part->archetype;
    records_take(&store->records, block->id, 0, block->count, chunk_entities(block));
    partition_attach(store, part, block);
    chunk_recount_enabled(store, block);
    for (uint32_t i = 0; i <= shape->stamped_end; i++) block->side[i] = storage_now(store);
    for (uint32_t position = 0; position < shape->chunk_end; position++) {
        const type *component = shape->types[position];
        if (!component->entity_offsets.count || component->desc.kind == SHOAL_SHARED) continue;
        if (type_is_relation(component)) drop_lost_links(staged, block, position);
        for (uint32_t i = 0; i < chunk_span_count(block, position); i++)
            remap_values(staged, component, chunk_span(block, position, i));
    }
    for (uint32_t row = 0; archetype_sends(shape, ADDITION) && row < block->count; row++)
        observers_tell_all(edit, ADDITION, chunk_entities(block)[row]);
}

shoal_status scene_commit(editor *edit, const call_site *site, image *staged, extra_values extras) {
    storage *store = edit->store;
    TRY(check_extras(store, site, staged, extras));
    staged->result.lost_references = 0;
    staged->result.instance.id = store->last_instance + 1;
    const size_t bytes_before = ATOMIC_PEEK(&store->memory->used);
    shoal_status status = check_memory(site, resolve_keys(staged));
    const bool index_grew = ATOMIC_PEEK(&store->memory->used) > bytes_before;
    if (status == SHOAL_OK) status = check_memory(site, plan_scene(edit, staged, extras));
    if (status == SHOAL_OK) status = plan_parents(edit, site, staged);
    if (status != SHOAL_OK) {
        adoption_abandon(edit, staged);
        if (index_grew) keys_forget(store); /* A failed call keeps no memory. */
        return status;
    }
    editor_end_plan(edit, true);
    store->last_instance++;
    for (uint32_t i = 0; staged->outside_parents.count && i < edit->picked.list.count; i++)
        begin_parenthood(edit, edit->picked.list.items[i]);
    for (uint32_t i = 0; i < staged->partitions.count; i++) {
        const staged_partition *part = &staged->partitions.items[i];
        for (uint32_t j = 0; j < part->chunk_count; j++)
            enter_chunk(edit, staged, part->target, adopted_chunk(staged, part->first_chunk + j));
    }
    for (uint32_t i = 0; i < staged->outside_parents.count; i++) {
        if (edit->entities.items[i].generation)
            node_attach(store, staged->ids.items[staged->outside_parents.items[i].child],
                        edit->entities.items[i]);
    }
    for (uint32_t i = 0; i < staged->chunks.count; i++) {
        const chunk *block = adopted_chunk(staged, i);
        links_index_rows(store, block, (row_run){0, block->count});
        names_enter_chunk(store, block);
    }
    editor_end_change(edit, true);
    adoption_finish(staged);
    return SHOAL_OK;
}
