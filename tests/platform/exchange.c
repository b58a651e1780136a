/* Usage: exchange-snapshots write FILE | read FILE...
 * A snapshot of the reference simulation must load exactly, with the reference hash, and then go on
 * as this platform's own run does. */
#include "reference.h"

#include <stdio.h>
#include <string.h>

enum { FURTHER_FRAMES = 10 };

static bool loads_and_goes_on(const char *path, uint64_t later_hash) {
    Reference loaded;
    shoal_load_result result;
    reference_open(&loaded, (shoal_world_desc){.workers = 2});
    shoal_snapshot_load(loaded.world, &(shoal_load_desc){.path = path}, &result);
    const char *fault = !result.exact                                          ? "is not exact"
                        : reference_run(&loaded, 0) != REFERENCE_HASH          ? "has another hash"
                        : reference_run(&loaded, FURTHER_FRAMES) != later_hash ? "goes on otherwise"
                                                                               : NULL;
    printf("%s %s\n", path, fault ? fault : "has the reference hash");
    shoal_world_destroy(loaded.world);
    return !fault;
}

int main(int count, char **arguments) {
    const bool writes = count == 3 && !strcmp(arguments[1], "write");
    if (!writes && (count < 3 || strcmp(arguments[1], "read") != 0)) {
        fputs("usage: exchange-snapshots write FILE | read FILE...\n", stderr);
        return 2;
    }
    Reference own;
    reference_open(&own, (shoal_world_desc){.workers = 1});
    reference_populate(&own);
    reference_run(&own, REFERENCE_FRAMES);
    if (writes) shoal_snapshot_save(own.world, &(shoal_save_desc){.path = arguments[2]});
    const uint64_t later_hash = reference_run(&own, FURTHER_FRAMES);
    shoal_world_destroy(own.world);
    bool sound = true;
    for (int i = 2; i < count; i++) sound = loads_and_goes_on(arguments[i], later_hash) && sound;
    return !sound;
}
