/* Added and removed messages. A change promises them before it does anything, so sending cannot
 * fail. */
#ifndef SHOAL_EDIT_NOTICES_H
#define SHOAL_EDIT_NOTICES_H

#include "edit/editor.h"

/* Gives the message type, and registers it if need be. `type_name` and `size` are for REMOVAL. */
INTERNAL shoal_status notices_observe(editor *edit, const call_site *site, type *component,
                                      notice which, const char *type_name, size_t size,
                                      type **message);

/* For `rows` entities that gain or lose all of an archetype. False without memory. */
INTERNAL bool notices_promise(editor *edit, const archetype *shape, notice which, uint64_t rows);

/* For one type, which is observed. For a removal `at` still has it. */
INTERNAL void notice_send(editor *edit, const type *component, notice which, shoal_entity entity,
                          location at);

/* For each observed type of an entity. */
INTERNAL void notices_send_all(editor *edit, notice which, shoal_entity entity);

#endif
