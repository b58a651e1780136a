#include "sleepers.h"

#include "support/check.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define TASKS "/proc/self/task/"

Threads list_threads(const Threads *known) {
    Threads threads = {0};
    glob_t found;
    assert_int_equal(glob(TASKS "*", 0, NULL, &found), 0);
    assert_in_range(found.gl_pathc, 1, MOST_THREADS);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const long id = strtol(found.gl_pathv[i] + strlen(TASKS), NULL, 10);
        uint32_t at = 0;
        while (at < known->count && known->ids[at] != id) at++;
        if (at == known->count) threads.ids[threads.count++] = id;
    }
    globfree(&found);
    return threads;
}

/* Adds up their switches. False if one is running, or waiting for a core. */
static bool are_blocked(const Threads *threads, uint64_t *switches) {
    bool blocked = true;
    for (uint32_t i = 0; i < threads->count; i++) {
        char line[256];
        snprintf(line, sizeof line, TASKS "%ld/status", threads->ids[i]);
        FILE *file = fopen(line, "r");
        assert_non_null(file);
        while (fgets(line, sizeof line, file)) {
            const char *value = line + strcspn(line, "\t");
            if (strstr(line, "State:")) blocked &= value[1] == 'S';
            if (strstr(line, "ctxt_switches:")) *switches += strtoull(value, NULL, 10);
        }
        fclose(file);
    }
    return blocked;
}

bool fall_asleep(const Threads *threads, uint32_t tries) {
    for (uint32_t i = 0; i < tries; i++) {
        uint64_t before = 0, after = 0;
        const bool blocked = are_blocked(threads, &before);
        nanosleep(&(struct timespec){.tv_nsec = 250000000}, NULL);
        if (blocked && are_blocked(threads, &after) && after == before) return true;
    }
    return false;
}
