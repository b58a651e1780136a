/* A timeline's part for tracked types.
 *
 * A shadow is as large as its column, but differs from the world only by what is yet to be
 * reported. So just that is kept, and the shadow is made again from the restored world and those
 * records. */
#include "snapshot/timeline_parts.h"

bool timeline_capture_changes(const scheduler *schedule, timeline *kept) {
    const change_layer *changes = schedule->changes;
    for (uint32_t i = 0; i < changes->tracked.count; i++) {
        const tracked_type *tracked = &changes->tracked.items[i];
        if (!shadow_compare(tracked->shadow)) return false;
        const change_records records = shadow_records(tracked->shadow);
        /* A checkpoint also has to tell that the type was tracked at all. */
        if ((records.bytes || kept->for_checkpoint) &&
            !timeline_keep_values(schedule->store->memory, kept, &kept->unreported,
                                  tracked->message, records.first, records.bytes))
            return false;
    }
    return true;
}

/* Null if there is no list. */
static const kept_values *unreported_of(const timeline *kept, const tracked_type *tracked) {
    for (uint32_t i = 0; i < kept->unreported.count; i++) {
        if (kept->unreported.items[i].type == tracked->message) return &kept->unreported.items[i];
    }
    return NULL;
}

bool timeline_reserve_changes(const scheduler *schedule, const timeline *kept) {
    for (uint32_t i = 0; i < schedule->changes->tracked.count; i++) {
        const tracked_type *tracked = &schedule->changes->tracked.items[i];
        const kept_values *listed = unreported_of(kept, tracked);
        if (listed && !shadow_reserve_undo(tracked->shadow, listed->size)) return false;
    }
    return true;
}

void timeline_apply_changes(const scheduler *schedule, const timeline *kept) {
    for (uint32_t i = 0; i < schedule->changes->tracked.count; i++) {
        const tracked_type *tracked = &schedule->changes->tracked.items[i];
        const kept_values *listed = unreported_of(kept, tracked);
        shadow_forget(tracked->shadow);
        if (listed || !kept->for_checkpoint) shadow_copy_world(tracked->shadow);
        if (listed && listed->size)
            shadow_undo(tracked->shadow,
                        (change_records){kept->bytes.items + listed->offset, listed->size});
    }
}
