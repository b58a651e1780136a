/* Writes a save's parts to memory or to a file. The first failure is reported and kept, and makes
 * all that follows do nothing. */
#ifndef SHOAL_SNAPSHOT_OUTPUT_H
#define SHOAL_SNAPSHOT_OUTPUT_H

#include "base/errors.h"
#include "base/os_file.h"
#include "snapshot/file_format.h"
#include <shoal/snapshot.h>

/* `bytes` holds the save from offset `flushed`, and always the whole of the open part. */
typedef struct output {
    const call_site *site;
    const char *path;
    shoal_status status;
    shoal_bytes *bytes;
    shoal_bytes window;
    size_t part_start;
    uint64_t flushed;
    os_replacement replacement;
} output;

/* After success it needs output_end. */
INTERNAL shoal_status output_begin(output *out, const call_site *site, const shoal_save_desc *desc,
                                   uint64_t likely_size);
INTERNAL shoal_status output_end(output *out, file_header header);

INTERNAL void output_begin_part(output *out, part_tag tag);
INTERNAL void output_end_part(output *out);

/* Room for `size` more bytes, good until the next call. Null after a failure. */
INTERNAL uint8_t *output_room(output *out, uint64_t size);

/* Fails the save unless `allocated`, which it returns. */
INTERNAL bool output_check_memory(output *out, bool allocated);

static inline void output_bytes(output *out, const void *bytes, uint64_t size) {
    uint8_t *room = output_room(out, size);
    if (room && size) memcpy(room, bytes, (size_t)size);
}

static inline void output_u32(output *out, uint32_t number) {
    output_bytes(out, &number, sizeof number);
}
static inline void output_u64(output *out, uint64_t number) {
    output_bytes(out, &number, sizeof number);
}
static inline void output_text(output *out, const char *string) {
    output_bytes(out, string, strlen(string) + 1);
}

#endif
