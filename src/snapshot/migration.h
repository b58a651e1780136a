/* How a saved type's values become those of a type in this world. */
#ifndef SHOAL_SNAPSHOT_MIGRATION_H
#define SHOAL_SNAPSHOT_MIGRATION_H

#include "snapshot/schema.h"
#include "storage/storage.h"

#define MIGRATION_FAIL(in, ...) FAIL((in)->site, SHOAL_ERROR_MIGRATION, __VA_ARGS__)

/* A saved field and where it goes. A struct has one only if it is an array that has shrunk. */
typedef struct field_move {
    const shoal_field *from, *to;
    uint32_t from_offset, to_offset;
} field_move;

typedef struct migration {
    const shoal_component_desc *saved;
    type *target; /* Null if it is skipped. */
    enum { AS_BYTES, AS_DEFAULTS, BY_FIELDS, BY_CONVERTER, AS_OBSERVED } how;
    bool changed; /* In any way that keeps a load from being exact. */
    const shoal_converter *converter;
    uint32_t dropped_fields;
    VECTOR(field_move) moves;
    byte_vector staged; /* For a converter's aligned copies. */
    /* The target's default, copied because a scene is read while its type may be registered anew.
     */
    const uint8_t *initial;
    struct observed_migration *observed; /* For an added, removed or changed message. */
    arena arena;
} migration;

/* The component that such a message tells of. The message starts with `head_bytes` that are the
 * same whatever that is, and has `value_count` of its values, from an offset that is zero if it has
 * none.
 */
typedef struct observed_migration {
    shoal_component_desc desc;
    migration plan;
    uint32_t head_bytes, value_count, from_offset, to_offset;
} observed_migration;

/* Whether the target is owning, and its values come from the save and not from its default. */
static inline bool migration_decodes(const migration *plan) {
    return desc_is_encoded(&plan->target->desc) && !plan->saved->transient;
}

/* The caller holds the registry's mutex. `plan` starts as zero, and needs migration_free even after
 * a failure. */
INTERNAL shoal_status migration_plan(const storage *store, const input *in,
                                     const shoal_component_desc *saved, migration *plan);
INTERNAL void migration_free(memory *heap, migration *plan);

/* The steps of migration_plan. The last sets `*is_planned` if the type is a message that follows
 * its component. */
INTERNAL shoal_status migration_choose_target(const storage *store, const input *in,
                                              migration *plan);
INTERNAL shoal_status migration_choose_method(const input *in, migration *plan);
INTERNAL bool migration_finds_change(const shoal_component_desc *saved,
                                     const shoal_component_desc *present);
INTERNAL shoal_status migration_plan_observed(const storage *store, const input *in,
                                              migration *plan, bool *is_planned);

/* Takes `count` saved values from the part in hand. `to` need not be aligned, and is unused if the
 * type is skipped. */
INTERNAL shoal_status migration_read(input *in, const migration *plan, void *to, uint64_t count);

#endif
