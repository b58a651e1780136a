/* The state of the changes layer: tracked types, whose records are messages, mirrors and watches.
 */
#ifndef SHOAL_CHANGES_TRACKING_H
#define SHOAL_CHANGES_TRACKING_H

#include "changes/shadow.h"
#include "changes/watch.h"
#include "messages/queue.h"

typedef struct tracked_type {
    shadow *shadow;
    type *message;
} tracked_type;

typedef struct change_layer {
    storage *store;
    message_layer *messages;
    VECTOR(tracked_type) tracked;
    handle_table mirrors; /* Of shadows. */
    watch_list watches;
} change_layer;

/* `changes` starts as zero. */
INTERNAL void changes_init(change_layer *changes, message_layer *messages);
INTERNAL void changes_destroy(change_layer *changes);

/* Frees spare room. The second also marks the blobs of values that are yet to be reported. */
INTERNAL void changes_free_scratch(change_layer *changes);
INTERNAL void changes_trim(change_layer *changes);

/* Gives the message type, and begins to track the component if need be. */
INTERNAL shoal_status tracking_begin(change_layer *changes, const call_site *site, type *component,
                                     const char *type_name, size_t size, type **message);

/* Sends what differs. False without memory, which leaves it for the next time. */
INTERNAL bool tracking_send(change_layer *changes, const tracked_type *tracked);

/* For each chunk of a world that is about to be loaded or restored. False without memory. */
INTERNAL bool tracking_reserve_chunk(change_layer *changes, const chunk *block);

INTERNAL shoal_status mirror_create(change_layer *changes, const call_site *site,
                                    const shoal_query_desc *desc, shoal_mirror *handle);

INTERNAL shoal_status check_record_size(const call_site *site, const type *component, size_t size);

#endif
