/* Values of owning types in commands.
 *
 * A command outlives what its caller passed, so it takes its own value when it is recorded: the
 * gift, or a copy. Playing it gives that value away in turn, or copies it if it goes to many.
 * Whatever is left is dropped, as is all of a command that is skipped, fails or is never played. */
#ifndef SHOAL_COMMANDS_OWNED_H
#define SHOAL_COMMANDS_OWNED_H

#include "commands/buffer.h"

/* Stages the owning values of a checked creation in the buffer, and makes `own` a creation of
 * those, with its lists in `values` and `arrays`. The caller then records it, and settles. */
INTERNAL shoal_status command_take_values(shoal_commands *buffer, const call_site *site,
                                          creation *own, shoal_value *values, shoal_array *arrays);

/* If it `was_applied`, only those that it did not give away. */
INTERNAL void command_drop_values(const storage *store, const command_run *run, uint32_t index,
                                  bool was_applied);

#endif
