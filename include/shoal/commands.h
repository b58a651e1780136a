/* Commands: structural changes recorded now and played later.
 *
 * A system's are played at the end of its group, in the order system, chunk, call. Recording checks
 * and copies its arguments. At playback a command whose target is dead is skipped and counted; one
 * that fails is reported, and the rest play. If memory runs out, the rest wait for the next
 * playback.
 *
 * A deferred create gives a placeholder, which later commands take as a target and inside described
 * entity fields. It holds in your own buffer until playback, in a serial system for that run, and
 * in a parallel system or a job for that chunk or range. Anywhere else it is
 * SHOAL_ERROR_PLACEHOLDER. */
#ifndef SHOAL_COMMANDS_H
#define SHOAL_COMMANDS_H

#include <shoal/entity.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One thread at a time records into a buffer, and none while a type is being registered. */
typedef struct shoal_commands shoal_commands;

/** The buffer for a batch of a system, or of its job. Valid until the callback returns. If a
 *  recording runs out of memory, all of that run's are lost and the update returns the error. A
 *  batch of shoal_query_begin or shoal_query_run has none; use shoal_commands_create. */
SHOAL_API shoal_commands *shoal_batch_commands(const shoal_batch *batch);

/** A buffer of your own, which lasts until it or the world is destroyed. */
SHOAL_API shoal_commands *shoal_commands_create(shoal_world *world);

/** Ends a buffer of your own, and drops what was not played. */
SHOAL_API shoal_status shoal_commands_destroy(shoal_world *world, shoal_commands *commands);

/** Plays and empties a buffer of your own. Returns the first error. */
SHOAL_API shoal_status shoal_commands_play(shoal_world *world, shoal_commands *commands);

/** The entity that a placeholder became, from playback until the buffer next records. */
SHOAL_API shoal_entity shoal_commands_resolve(shoal_commands *commands, shoal_entity placeholder);

/** Records the call of entity.h that has this name without "defer", on the thread that has the
 *  buffer. Creating and spawning hand back placeholders. A bulk command by query picks its targets
 *  at playback. */
SHOAL_API shoal_entity shoal_defer_create(shoal_commands *commands, const shoal_value *values,
                                          uint32_t count);
SHOAL_API shoal_status shoal_defer_spawn(shoal_commands *commands, const shoal_spawn_desc *desc);
SHOAL_API shoal_status shoal_defer_destroy(shoal_commands *commands, shoal_entity entity);
SHOAL_API shoal_status shoal_defer_add(shoal_commands *commands, shoal_entity entity,
                                       shoal_value value);
SHOAL_API shoal_status shoal_defer_remove(shoal_commands *commands, shoal_entity entity,
                                          shoal_component component);
SHOAL_API shoal_status shoal_defer_set(shoal_commands *commands, shoal_entity entity,
                                       shoal_value value);
SHOAL_API shoal_status shoal_defer_enable(shoal_commands *commands, shoal_entity entity,
                                          shoal_component component, bool enabled);
SHOAL_API shoal_status shoal_defer_bulk_destroy(shoal_commands *commands, shoal_targets targets);
SHOAL_API shoal_status shoal_defer_bulk_add(shoal_commands *commands, shoal_targets targets,
                                            shoal_value value);
SHOAL_API shoal_status shoal_defer_bulk_remove(shoal_commands *commands, shoal_targets targets,
                                               shoal_component component);
SHOAL_API shoal_status shoal_defer_bulk_set(shoal_commands *commands, shoal_targets targets,
                                            shoal_value value);
SHOAL_API shoal_status shoal_defer_bulk_enable(shoal_commands *commands, shoal_targets targets,
                                               shoal_component component, bool enabled);

#ifdef __cplusplus
}
#endif

/** shoal_defer_create with one or more values, which it counts. */
#define SHOAL_DEFER_CREATE(commands, ...) SHOAL_CREATE_(shoal_defer_create, commands, __VA_ARGS__)

#endif
