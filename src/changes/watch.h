/* Watches: who changed one entity's component.
 *
 * No write is intercepted. Instead the value is compared after everything that may have made one:
 * each system, each command and each call on the world. While there is a watch, BUSY_WATCHED sends
 * every call the checked way, so without one this costs nothing. */
#ifndef SHOAL_CHANGES_WATCH_H
#define SHOAL_CHANGES_WATCH_H

#include "base/handles.h"
#include "changes/record_layout.h"

typedef struct watch_list {
    storage *store;
    handle_table handles;
    uint32_t count;
    const uint64_t *frame; /* The scheduler's count. */
    /* The call that is in progress, and the last one that gave out a pointer for writing. */
    const char *call, *lending_call;
} watch_list;

/* The descriptor is checked. False without memory. */
INTERNAL bool watch_create(watch_list *watches, const shoal_watch_desc *desc, shoal_watch *handle);

/* False if there is no such watch. */
INTERNAL bool watch_destroy(watch_list *watches, shoal_watch handle);
INTERNAL void watches_destroy(watch_list *watches);

/* Reports what has changed, as the work of a system and a call. Either may be null; an exclusive
 * system is known without being named. Nothing may be running. */
INTERNAL COLD void watches_check(watch_list *watches, const char *system, const char *call);

#endif
