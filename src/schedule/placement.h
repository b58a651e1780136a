/* Checks where a system or group is to go. */
#ifndef SHOAL_SCHEDULE_PLACEMENT_H
#define SHOAL_SCHEDULE_PLACEMENT_H

#include "schedule/system.h"

/* Finds the group, and the node of that name if there is one. */
INTERNAL shoal_status check_placement(const scheduler *schedule, const call_site *site,
                                      const shoal_placement *where, shoal_system_kind kind,
                                      const message_queue *handled, group_node **parent,
                                      node **known);

#endif
