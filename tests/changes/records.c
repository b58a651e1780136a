#include "records.h"

#include <stdio.h>
#include <string.h>

const char *records_text(const NumberChange *records, uint32_t count) {
    static char text[1024];
    text[0] = '\0';
    for (const NumberChange *record = records; record != records + count; record++) {
        char *end = text + strlen(text);
        const size_t room = sizeof text - strlen(text);
        const char *gap = record == records ? "" : " ";
        const uint32_t index = record->entity.index;
        if (record->kind == SHOAL_CHANGED) {
            snprintf(end, room, "%s~%u:%d>%d", gap, index, record->before, record->after);
            continue;
        }
        const bool added = record->kind == SHOAL_ADDED;
        assert_int_equal(added ? record->before : record->after, 0);
        snprintf(end, room, "%s%c%u:%d", gap, added ? '+' : '-', index,
                 added ? record->after : record->before);
    }
    return text;
}

const char *poll_text(shoal_world *world, shoal_mirror mirror) {
    uint32_t count;
    const NumberChange *records = SHOAL_MIRROR_POLL(world, NumberChange, mirror, &count);
    assert_non_null(records);
    return records_text(records, count);
}

static shoal_bytes snapshot;

shoal_load_desc take_snapshot(shoal_world *world) {
    assert_ok(shoal_snapshot_save(world, &(shoal_save_desc){.bytes = &snapshot}));
    return (shoal_load_desc){.bytes = snapshot.data, .size = snapshot.size};
}

void forget_snapshot(void) {
    shoal_bytes_free(&snapshot);
}
