/* Converts a number between kinds of field. */
#ifndef SHOAL_SNAPSHOT_NUMBERS_H
#define SHOAL_SNAPSHOT_NUMBERS_H

#include "storage/type.h"

static inline bool kind_is_number(shoal_field_kind kind) {
    return kind <= SHOAL_F64 || kind == SHOAL_ENUM;
}

/* False if it does not fit. Only a double that becomes a float may be rounded. */
INTERNAL bool number_convert(void *to, shoal_field_kind to_kind, const void *from,
                             shoal_field_kind from_kind);

#endif
