/* Messengers: rounds of handlers and subscribers. */
#ifndef SHOAL_SCHEDULE_DELIVERY_H
#define SHOAL_SCHEDULE_DELIVERY_H

#include "schedule/system.h"

/* Waits only for those of the group's running systems that could have sent to the messenger. */
INTERNAL bool messenger_has_mail(scheduler *schedule, const group_node *group,
                                 const group_node *messenger);

/* Nothing may be running. */
INTERNAL void messenger_deliver(scheduler *schedule, group_node *messenger,
                                const shoal_batch *timing);

/* Drops what would otherwise wait for ever. After a whole frame, that includes messages for a
 * messenger in a disabled group. */
INTERNAL void drop_undeliverable(scheduler *schedule, bool after_frame);

#endif
