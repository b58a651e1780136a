/* What a system sends is kept by worker, and merged into the queues when its run is over. */
#ifndef SHOAL_SCHEDULE_OUTBOX_H
#define SHOAL_SCHEDULE_OUTBOX_H

#include "schedule/system.h"

/* Whether the finished run sent anything that this messenger delivers. With `may`, whether it
 * could. */
INTERNAL bool outboxes_hold_for(const system_node *system, const group_node *messenger, bool may);

/* Makes room in the queues. False without memory. */
INTERNAL bool outboxes_promise(system_node *system);

/* Moves the promised messages to the queues or, unless `keep`, drops them. */
INTERNAL void outboxes_flush(system_node *system, bool keep);
INTERNAL void outboxes_free(scheduler *schedule, system_body *body);

#endif
