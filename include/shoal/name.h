/* Names, paths and keys: finding an entity, at the same cost in any size of world.
 *
 *     shoal_entity ship = SHOAL_CREATE(world, shoal_named("ship"));
 *     shoal_add(world, turret, shoal_named("turret"));
 *     shoal_set_parent(world, turret, ship);
 *     shoal_entity found = shoal_find(world, (shoal_entity){0}, "ship/turret");
 *
 * A name is a component's value, so any call or command that takes values gives one. It is UTF-8
 * text without a `/`, and unique among the children of a parent, or among roots. A new name or
 * parent that would break that is SHOAL_ERROR_NAME_CLASH. Only loading scenes may bring equal names
 * together. */
#ifndef SHOAL_NAME_H
#define SHOAL_NAME_H

#include <shoal/snapshot.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most bytes in a name. */
#define SHOAL_MAX_NAME_BYTES 1023

/** The buffer of `char` that holds a name and its terminating zero, or nothing for no name. Set,
 *  add and remove it as any other; writing it in place is SHOAL_ERROR_READ_ONLY. In a copy the
 *  children keep their names, and the root has only one that the descriptor gives. Any thread. */
SHOAL_API shoal_component shoal_name_component(void);

/** A name as a value, which points at `name`. Null means no name. Any thread. */
SHOAL_API shoal_value shoal_named(const char *name);

/** An entity's name, for as long as a pointer to its component would be valid. Quietly null if it
 *  has none or is dead. */
SHOAL_API const char *shoal_name(shoal_world *world, shoal_entity entity);

/** Writes the names from an entity's root down to it, joined by `/`, and cut as snprintf cuts.
 *  Returns the whole length: zero if it is dead, or any of them has no name. */
SHOAL_API size_t shoal_path(shoal_world *world, shoal_entity entity, char *path, size_t capacity);

/** The entity at a path below `parent`, or from the roots if that is null. Quietly null if there is
 *  none; a path with an empty name in it is an error. Where scenes have brought equal names, it
 *  takes one of no instance, or else of the earliest. */
SHOAL_API shoal_entity shoal_find(shoal_world *world, shoal_entity parent, const char *path);

/** shoal_find, where the path's first name is that of an entity of this instance. */
SHOAL_API shoal_entity shoal_instance_find(shoal_world *world, shoal_instance instance,
                                           shoal_entity parent, const char *path);

/** The entity that has this shoal_key, or the first of them in iteration order. Quietly null if
 *  there is none. Do not write keys through a pointer that was taken before. */
SHOAL_API shoal_entity shoal_find_key(shoal_world *world, uint64_t key);

#ifdef __cplusplus
}
#endif
#endif
