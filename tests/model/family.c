/* The reference's parents and children. */
#include "reference.h"

/* The field that names `child` in the parent's list; given null, the one that ends it. */
static shoal_entity *find_in_list(reference *state, record *parent, shoal_entity child) {
    shoal_entity *field = &parent->first_child;
    while (!shoal_same(*field, child)) field = &reference_find(state, *field)->next_sibling;
    return field;
}

void reference_set_parent(reference *state, record *child, record *parent) {
    const shoal_entity none = {0};
    record *former = reference_find(state, child->parent);
    if (former == parent) return;
    if (former) *find_in_list(state, former, child->handle) = child->next_sibling;
    child->parent = child->next_sibling = none;
    if (!parent) return;
    *find_in_list(state, parent, none) = child->handle;
    child->parent = parent->handle;
    child->has_node = parent->has_node = true;
}

bool reference_descends(reference *state, shoal_entity handle, shoal_entity ancestor) {
    const record *entity = reference_find(state, handle);
    while (entity && !shoal_same(entity->handle, ancestor))
        entity = reference_find(state, entity->parent);
    return entity != NULL;
}

uint32_t reference_subtree(reference *state, shoal_entity root, shoal_entity *members) {
    uint32_t count = 0;
    for (const record *entity = reference_find(state, root); entity;) {
        members[count++] = entity->handle;
        const record *next = reference_find(state, entity->first_child);
        for (; !next && !shoal_same(entity->handle, root);
             entity = reference_find(state, entity->parent))
            next = reference_find(state, entity->next_sibling);
        entity = next;
    }
    return count;
}
