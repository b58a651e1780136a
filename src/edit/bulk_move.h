/* Moves the picked rows to other partitions: all of them or, without memory, none. */
#ifndef SHOAL_EDIT_BULK_MOVE_H
#define SHOAL_EDIT_BULK_MOVE_H

#include "edit/editor.h"

typedef struct bulk_change {
    type *type;
    bool removes;
    bool overwrites;      /* Rows that have the type take the value too. */
    const void *value;    /* Does not point into a chunk. Null is the default. */
    shared_value *shared; /* The value, if the type is shared. */
} bulk_change;

INTERNAL shoal_status bulk_move(editor *edit, const call_site *site, const bulk_change *change);

#endif
