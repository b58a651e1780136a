/* The `checks` option: notices writes to what a system only reads, by hashing it before and after.
 */
#ifndef SHOAL_SCHEDULE_CHECKS_H
#define SHOAL_SCHEDULE_CHECKS_H

#include "schedule/system.h"

/* `hashes` starts as zero. False without memory. */
INTERNAL bool checks_before(const system_node *system, u64_vector *hashes);

/* Reports each type that differs, and frees `hashes`. */
INTERNAL void checks_after(const system_node *system, u64_vector *hashes);

#endif
