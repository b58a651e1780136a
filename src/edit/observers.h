/* Added and removed messages. A change promises them before it does anything, so sending cannot
 * fail. */
#ifndef SHOAL_EDIT_OBSERVERS_H
#define SHOAL_EDIT_OBSERVERS_H

#include "edit/editor.h"

/* Gives the message type, and registers it if need be. `type_name` and `size` are for REMOVAL. */
INTERNAL shoal_status observer_create(editor *edit, const call_site *site, type *component,
                                      observed_event which, const char *type_name, size_t size,
                                      type **message);

/* For `rows` entities that gain or lose all of an archetype. False without memory. */
INTERNAL bool observers_reserve(editor *edit, const archetype *shape, observed_event which,
                                uint64_t rows);

/* For one type, which is observed. For a removal `at` still has it. */
INTERNAL void observer_tell(editor *edit, const type *component, observed_event which,
                            shoal_entity entity, location at);

/* For each observed type of an entity. */
INTERNAL void observers_tell_all(editor *edit, observed_event which, shoal_entity entity);

#endif
