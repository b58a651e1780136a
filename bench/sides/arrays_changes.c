/* Exact changes on plain arrays: the writer lists them as it goes. */
#include "arrays_adapter.h"
#include "changes.h"
#include "process.h"

void arrays_side_prepare_changes(Trial *trial) {
    Arrays *arrays = trial->world;
    arrays->extras = allocate(arrays->count, sizeof *arrays->extras);
    arrays->has_extra = allocate(arrays->count, sizeof *arrays->has_extra);
    arrays->commands = allocate(arrays->count, sizeof *arrays->commands);
    for (uint32_t i = 0; i < arrays->count; i++) {
        arrays->extras[i].value = i;
        arrays->has_extra[i] = true;
    }
}

void arrays_side_run_changes(Trial *trial) {
    Arrays *arrays = trial->world;
    const uint32_t frame = ++arrays->passes, count = arrays->count;
    Extra *extras = arrays->extras;
    Command *changes = arrays->commands;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Extra before = extras[i], after = changes_next(before, frame);
        extras[i] = after;
        changes[listed] = (Command){i, after};
        listed += after.value != before.value;
    }
    uint64_t sum = 0;
    for (uint32_t i = 0; i < listed; i++) sum += observe_change(changes[i].value);
    trial->observed += sum;
}
