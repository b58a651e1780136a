/* The calls of relation.h and name.h. */
#include "table.h"

/* Terms of the serial system in moments.c. */
enum { LOOKUP = 4, RELATION = 8, RELATION_LOOKUP };

#define LISTED shoal_listed(a->given ? a->entities : NULL, a->few)
#define MATCHING shoal_matching(a->query)
#define WHOLE_LINK SHOAL_VALUE_AT(a->relation, &a->parent)

/* clang-format off */
#define CALLS(ROW)                                                                                 \
    ROW(VALUE, ACCESS, "", shoal_relation_create, a->world, GIVEN(shoal_relation_desc, a->name))   \
    ROW(STATUS, CHANGES, "", shoal_link, a->world, a->entity, a->relation, a->parent)              \
    ROW(STATUS, CHANGES, "", shoal_link_with, a->world, a->entity, WHOLE_LINK)                     \
    ROW(STATUS, CHANGES, "entity parent", shoal_unlink, a->world, a->entity, a->relation,          \
        a->parent)                                                                                 \
    ROW(STATUS, CHANGES, "", shoal_bulk_link, a->world, LISTED, a->relation, a->parent)            \
    ROW(STATUS, CHANGES, "", shoal_bulk_link_with, a->world, MATCHING, WHOLE_LINK)                 \
    ROW(STATUS, CHANGES, "parent", shoal_bulk_unlink, a->world, LISTED, a->relation, a->parent)    \
    ROW(STATUS, ANY_TIME, "entity parent.stale parent.huge", shoal_defer_link, a->commands,        \
        a->entity, a->relation, a->parent)                                                         \
    ROW(STATUS, ANY_TIME, "entity parent.stale parent.huge", shoal_defer_link_with, a->commands,   \
        a->entity, WHOLE_LINK)                                                                     \
    ROW(STATUS, ANY_TIME, "entity parent", shoal_defer_unlink, a->commands, a->entity,             \
        a->relation, a->parent)                                                                    \
    ROW(STATUS, ANY_TIME, "parent.stale parent.huge", shoal_defer_bulk_link, a->commands,          \
        MATCHING, a->relation, a->parent)                                                          \
    ROW(STATUS, ANY_TIME, "parent.stale parent.huge", shoal_defer_bulk_link_with, a->commands,     \
        LISTED, WHOLE_LINK)                                                                        \
    ROW(STATUS, ANY_TIME, "parent", shoal_defer_bulk_unlink, a->commands, LISTED, a->relation,     \
        a->parent)                                                                                 \
    ROW(VALUE, ACCESS, "entity", shoal_links, a->world, a->entity, a->relation, a->choice, a->out, \
        a->capacity)                                                                               \
    ROW(VALUE, ACCESS, "entity", shoal_link_target, a->world, a->entity, a->relation)              \
    ROW(VALUE, ACCESS, "entity parent", shoal_linked, a->world, a->entity, a->relation, a->parent) \
    ROW(VALUE, IN_SYSTEM, "entity", shoal_lookup_links, a->batch, a->term + RELATION_LOOKUP,       \
        a->entity, a->choice, a->out, a->capacity)                                                 \
    ROW(VALUE, IN_SYSTEM, "entity parent", shoal_lookup_linked, a->batch, a->term +                \
        RELATION_LOOKUP, a->entity, a->parent)                                                     \
    ROW(STATUS, IN_SYSTEM, "", shoal_batch_gather_targets, a->batch, a->term + RELATION, LOOKUP,   \
        a->out, NULL, "Number", a->size)                                                           \
    ROW(NOTHING, ANY_TIME, "relation entity", shoal_links_to, a->relation, a->entity)              \
    ROW(NOTHING, ANY_TIME, "", shoal_name_component, )                                             \
    ROW(NOTHING, ANY_TIME, "name", shoal_named, a->name)                                           \
    ROW(VALUE, ACCESS, "entity", shoal_name, a->world, a->entity)                                  \
    ROW(VALUE, ACCESS, "entity", shoal_path, a->world, a->entity, a->out, a->capacity)             \
    ROW(VALUE, ACCESS, "parent", shoal_find, a->world, a->parent, a->name)                         \
    ROW(VALUE, ACCESS, "parent", shoal_instance_find, a->world, a->instance, a->parent, a->name)   \
    ROW(VALUE, ACCESS, "length", shoal_find_key, a->world, a->length)
/* clang-format on */

CALLS(DEFINE_CALL)

int main(void) {
    static const row rows[] = {CALLS(DEFINE_ROW)};
    return table_run(&(table){rows, LENGTH(rows)});
}
