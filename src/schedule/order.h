/* Sorts a group's members by their constraints. */
#ifndef SHOAL_SCHEDULE_ORDER_H
#define SHOAL_SCHEDULE_ORDER_H

#include "schedule/scheduler.h"

/* Fills `order`, which has room. */
INTERNAL shoal_status group_sort(const scheduler *schedule, const call_site *site,
                                 group_node *group);

/* Puts `members` in the order of their creation. */
INTERNAL void group_sort_by_creation(group_node *group);

/* Gives a new member its rank. False if only group_sort can tell whether its constraints hold. */
INTERNAL bool node_find_rank(const scheduler *schedule, node *fresh);

#endif
