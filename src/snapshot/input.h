/* Reads a save part by part, and hands out none before its checksum has passed. */
#ifndef SHOAL_SNAPSHOT_INPUT_H
#define SHOAL_SNAPSHOT_INPUT_H

#include "base/errors.h"
#include "base/os_file.h"
#include "base/vector.h"
#include "snapshot/file_format.h"
#include <shoal/snapshot.h>

/* Bytes being parsed. Taking more than there are gives null or zero, and leaves it `broken`. */
typedef struct slice {
    const uint8_t *at;
    size_t left;
    bool broken;
} slice;

static inline const uint8_t *take_bytes(slice *from, uint64_t size) {
    from->broken |= size > from->left;
    if (from->broken) return NULL;
    from->at += size;
    from->left -= (size_t)size;
    return from->at - size;
}

static inline uint64_t take_number(slice *from, size_t size) {
    const uint8_t *bytes = take_bytes(from, size);
    uint64_t number = 0;
    if (bytes) memcpy(&number, bytes, size);
    return number;
}

static inline uint32_t take_u32(slice *from) {
    return (uint32_t)take_number(from, sizeof(uint32_t));
}
static inline uint64_t take_u64(slice *from) {
    return take_number(from, sizeof(uint64_t));
}

/* A count of items that each take at least `item_bytes` of what follows. */
static inline uint32_t take_count(slice *from, size_t item_bytes) {
    const uint32_t count = take_u32(from);
    from->broken |= (uint64_t)count * item_bytes > from->left;
    return from->broken ? 0 : count;
}

/* Empty if broken. */
static inline const char *take_text(slice *from) {
    const uint8_t *end = from->broken ? NULL : memchr(from->at, 0, from->left);
    const uint8_t *string = take_bytes(from, end ? (uint64_t)(end - from->at) + 1 : UINT64_MAX);
    return string ? (const char *)string : "";
}

/* `ahead` is what has been read and not handed out; from a file it lies in `window`. `part` is the
 * one in hand, which starts at `part_offset`. Its `tag` is 0 at the end. */
typedef struct input {
    const call_site *site;
    const shoal_load_desc *desc;
    const char *name;
    file_header header;
    uint32_t tag;
    slice part, ahead;
    uint64_t part_offset, next_offset;
    byte_vector window;
    uint32_t read_ahead;
    os_file file;
    bool has_file;
} input;

/* Checks the header, and leaves the metadata in hand. It needs input_close even after a failure. */
INTERNAL shoal_status input_open(input *in, const call_site *site, const shoal_load_desc *desc);
INTERNAL void input_close(input *in);

/* Moves on, from a part that was parsed to its very end. */
INTERNAL shoal_status input_next(input *in);

INTERNAL shoal_status input_refuse(const input *in, const char *what);

/* For what no writer would have written, and for a part that has come out short. */
static inline shoal_status check_sound(const input *in, bool sound, const char *what) {
    if (sound && !in->part.broken) return SHOAL_OK;
    (void)input_refuse(in, in->part.broken ? "a part is shorter than its contents" : what);
    return SHOAL_ERROR_DAMAGED;
}

static inline shoal_status check_part(const input *in, part_tag tag) {
    return check_sound(in, in->tag == tag, "a part is missing or out of order");
}

#endif
