/* Opens buffers for users. */
#ifndef SHOAL_QUERY_BUFFER_ACCESS_H
#define SHOAL_QUERY_BUFFER_ACCESS_H

#include "storage/rows.h"
#include <shoal/buffer.h>

/* These take a location at which the buffer may be absent. `count` and `batch` may be null. */
INTERNAL const void *open_for_reading(location at, uint32_t *count);
INTERNAL shoal_buffer open_for_writing(location at, uint64_t stamp, const shoal_batch *batch);

#define NOWHERE ((location){NULL, 0, NO_POSITION})

#endif
