/* Sorts a group's members by their constraints. */
#ifndef SHOAL_SCHEDULE_ORDER_H
#define SHOAL_SCHEDULE_ORDER_H

#include "schedule/scheduler.h"

/* Fills `order`, which has room. */
INTERNAL shoal_status group_sort(const scheduler *schedule, const call_site *site,
                                 group_node *group);

#endif
