/* The compiled schedule, for tools and for people. */
#ifndef SHOAL_SCHEDULE_DESCRIBE_H
#define SHOAL_SCHEDULE_DESCRIBE_H

#include "base/text.h"
#include "schedule/system.h"

INTERNAL shoal_status scheduler_compile_all(scheduler *schedule, const call_site *site);

/* These need every group compiled. The first returns `count` and those that it adds. */
INTERNAL uint32_t describe_tree(const node *root, shoal_system_info *systems, uint32_t capacity,
                                uint32_t count);
/* False without memory. */
INTERNAL bool describe_query(const system_node *system, uint32_t index, shoal_query_info *info);

INTERNAL void describe_in_text(const group_node *group, text *out);

#endif
