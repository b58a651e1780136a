/* A city on disk: a folder named after its plan, with a file for each section. */
#ifndef CITY_STORE_H
#define CITY_STORE_H

#include "plan.h"

#include <stdbool.h>

enum { STORE_FOLDER_BYTES = 2048, STORE_PATH_BYTES = STORE_FOLDER_BYTES + 32 };

/* `report` may be null. It is told a share from 0 to 1, and returns false to stop. */
typedef struct city_progress {
    bool (*report)(const char *label, float share, void *context);
    void *context;
} city_progress;

bool progress_report(city_progress progress, const char *label, uint32_t done, uint32_t total);

typedef struct city_store {
    city_plan plan;
    char folder[STORE_FOLDER_BYTES];
    uint32_t sections_written; /* By store_open. */
    uint64_t bytes;
    char error[STORE_FOLDER_BYTES + 256]; /* Empty if it was told to stop. */
} city_store;

/* Checks every section in the plan's folder under `parent`, and writes each that is missing,
 * damaged or another's. It touches no other file. A null `parent` is the user's cache. */
bool store_open(city_store *store, const char *parent, city_plan plan, city_progress progress);

void store_path(const city_store *store, uint32_t section, char path[STORE_PATH_BYTES]);

#endif
