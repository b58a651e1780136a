/* Keeps names unique among siblings. Each check comes before its change, and names_enter after. */
#ifndef SHOAL_EDIT_NAMING_H
#define SHOAL_EDIT_NAMING_H

#include "edit/editor.h"

/* The name that a creation gives its entities, or null. */
INTERNAL const char *creation_name(const creation *wanted);
INTERNAL shoal_status check_creation_name(storage *store, const call_site *site,
                                          const creation *wanted);

/* For living, distinct entities that each get this name, which may be null, or this parent. */
INTERNAL shoal_status check_renaming(storage *store, const call_site *site,
                                     const shoal_entity *entities, uint32_t count,
                                     const char *name);
INTERNAL shoal_status check_names_under(storage *store, const call_site *site,
                                        const shoal_entity *entities, uint32_t count,
                                        shoal_entity parent);

#endif
