/* Follows links, one step or to any depth. */
#include "base/hash.h"
#include "storage/links.h"

/* The entities one step from another. */
typedef struct link_step {
    const type *relation;
    value_span targets;
    uint32_t next; /* An index into `targets` or, going backward, a node. */
    bool backward;
    shoal_entity entity;
} link_step;

static link_step step_from(const type *relation, shoal_entity entity, bool backward) {
    const storage *store = relation->store;
    if (!backward) return (link_step){relation, links_of_source(relation, entity)};
    ASSERT(!store->links.is_stale);
    const bool is_alive = record_find(&store->records, entity) != NULL;
    return (link_step){relation, .backward = true,
                       .next =
                           is_alive ? link_index_first(&store->links, entity.index, relation) : 0};
}

static bool step_on(link_step *step) {
    const storage *store = step->relation->store;
    if (!step->backward) {
        if (step->next == step->targets.count) return false;
        step->entity = link_target_at(step->relation, step->targets, step->next++);
        return true;
    }
    if (!step->next || store->links.nodes.items[step->next].relation != step->relation->id)
        return false;
    step->entity = source_of_node(store, step->next);
    step->next = link_index_next(&store->links, step->next);
    return true;
}

bool links_connect(const type *relation, shoal_entity source, shoal_entity target) {
    const storage *store = relation->store;
    ASSERT(!store->links.is_stale);
    return record_find(&store->records, source) && record_find(&store->records, target) &&
           link_index_has(&store->links, (link_ends){relation, source.index, target.index});
}

static bool is_same_record(const void *item, const void *key) {
    return item == key;
}

/* `seen` has the records of those that are listed. */
static bool reach_entity(const storage *store, hash_set *seen, entity_vector *reached,
                         shoal_entity entity) {
    const record *own = record_at(&store->records, entity.index);
    const uint64_t hash = hash_number(entity.index, 0);
    if (hash_set_find(seen, hash, is_same_record, own)) return true;
    if (!hash_set_room(store->memory, seen, 1) || !VECTOR_PUSH(store->memory, reached, entity))
        return false;
    hash_set_insert(seen, hash, (void *)own);
    return true;
}

bool links_reach(const type *relation, shoal_entity start, bool backward, entity_vector *reached) {
    const storage *store = relation->store;
    hash_set seen = {0};
    bool has_room = reach_entity(store, &seen, reached, start);
    for (uint32_t i = 0; has_room && i < reached->count; i++) {
        for (link_step step = step_from(relation, reached->items[i], backward);
             has_room && step_on(&step);)
            has_room = reach_entity(store, &seen, reached, step.entity);
    }
    hash_set_free(store->memory, &seen);
    return has_room;
}

shoal_status links_list(const call_site *site, const type *relation, shoal_entity entity,
                        shoal_direction direction, shoal_entity *entities, uint32_t capacity,
                        uint32_t *count) {
    const bool backward = direction == SHOAL_BACKWARD || direction == SHOAL_BACKWARD_DEEP;
    TRY(check_given(site, entities || !capacity, "entities"));
    if ((uint32_t)direction > SHOAL_BACKWARD_DEEP)
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "%d is no shoal_direction", (int)direction);
    if (!record_find(&relation->store->records, entity)) return SHOAL_OK;
    if (direction == SHOAL_FORWARD || direction == SHOAL_BACKWARD) {
        for (link_step step = step_from(relation, entity, backward); step_on(&step); ++*count) {
            if (*count < capacity) entities[*count] = step.entity;
        }
        return SHOAL_OK;
    }
    entity_vector reached = {0};
    const bool has_room = links_reach(relation, entity, backward, &reached);
    for (; has_room && *count + 1 < reached.count; ++*count) {
        if (*count < capacity) entities[*count] = reached.items[*count + 1];
    }
    VECTOR_FREE(relation->store->memory, &reached);
    return check_memory(site, has_room);
}
