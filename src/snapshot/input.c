#include "snapshot/input.h"

#include "storage/storage.h"

/* Reads grow to a size that stays in cache while it is checked and copied. */
enum { FIRST_READ_BYTES = 4 << 10, LONGEST_READ_BYTES = 128 << 10 };

shoal_status input_refuse(const input *in, const char *what) {
    return FAIL(in->site, SHOAL_ERROR_DAMAGED,
                "'%s' is damaged near byte %llu: %s; restore it from a copy", in->name,
                (unsigned long long)in->part_offset, what);
}

static shoal_status refuse_truncated(const input *in, uint64_t size) {
    return FAIL(in->site, SHOAL_ERROR_TRUNCATED,
                "'%s' is truncated: it ends after %llu bytes; restore it from a copy", in->name,
                (unsigned long long)size);
}

static shoal_status refuse_unreadable(const input *in) {
    char reason[OS_ERROR_BYTES];
    return FAIL(in->site, SHOAL_ERROR_IO, "cannot read '%s': %s", in->name,
                os_file_error(&in->file, reason));
}

/* Gets `size` bytes into `ahead`; the save's length says that they are there. */
static shoal_status read_ahead(input *in, uint64_t size) {
    if (size <= in->ahead.left) return SHOAL_OK;
    if (in->ahead.left) memmove(in->window.items, in->ahead.at, in->ahead.left);
    in->window.count = (uint32_t)in->ahead.left;
    in->read_ahead =
        in->read_ahead ? min_u32(in->read_ahead * 4, LONGEST_READ_BYTES) : FIRST_READ_BYTES;
    const uint64_t wanted = max_u64(size, in->read_ahead);
    TRY(check_memory(in->site, VECTOR_RESERVE(in->site->sink->memory, &in->window, wanted)));
    size_t got;
    if (!os_file_read(&in->file, in->window.items + in->ahead.left, (size_t)wanted - in->ahead.left,
                      &got))
        return refuse_unreadable(in);
    in->ahead = (slice){in->window.items, in->ahead.left + got, false};
    return size <= in->ahead.left ? SHOAL_OK
                                  : refuse_truncated(in, in->next_offset + in->ahead.left);
}

static shoal_status read_header(input *in, uint64_t size) {
    file_header *header = &in->header;
    const size_t present = size < sizeof *header ? (size_t)size : sizeof *header;
    TRY(read_ahead(in, present));
    if (present) memcpy(header, take_bytes(&in->ahead, present), present);
    if (memcmp(header->magic, FILE_MAGIC,
               present < sizeof header->magic ? present : sizeof header->magic) != 0) {
        return FAIL(in->site, SHOAL_ERROR_DAMAGED,
                    "'%s' is not a Shoal save, or its start is damaged", in->name);
    }
    if (present < sizeof *header) return refuse_truncated(in, size);
    TRY(check_sound(in, header->checksum == header_checksum(header),
                    "the header's checksum is wrong"));
    if (header->version > FORMAT_VERSION)
        return FAIL(in->site, SHOAL_ERROR_NEWER_FORMAT,
                    "'%s' has format version %u, newer than this Shoal's %d; upgrade Shoal",
                    in->name, header->version, FORMAT_VERSION);
    if (size < header->file_size) return refuse_truncated(in, size);
    TRY(check_sound(in, size == header->file_size, "bytes follow its end"));
    in->next_offset = sizeof *header;
    return check_sound(in,
                       header->version && header->is_scene <= 1 &&
                           header->entity_count <= SHOAL_MAX_ENTITIES &&
                           header->chunk_class >= SMALLEST_STANDARD_CLASS &&
                           header->chunk_class <= LARGEST_STANDARD_CLASS &&
                           header->chunk_rows <= (header->version > 1 ? MOST_CHUNK_ROWS : 0),
                       "the header makes no sense");
}

shoal_status input_open(input *in, const call_site *site, const shoal_load_desc *desc) {
    *in =
        (input){.site = site, .desc = desc, .name = desc->path ? desc->path : "(bytes in memory)"};
    if (!desc->path == !desc->bytes)
        return FAIL(site, SHOAL_ERROR_INVALID_ARGUMENT, "give either a path or bytes");
    uint64_t size = desc->size;
    if (desc->path) {
        in->has_file = os_file_open(&in->file, desc->path, &size);
        if (!in->has_file) return refuse_unreadable(in);
    } else {
        in->ahead = (slice){desc->bytes, desc->size, false};
    }
    TRY(read_header(in, size));
    TRY(input_next(in));
    return check_part(in, PART_METADATA);
}

void input_close(input *in) {
    if (in->has_file) os_file_close(&in->file);
    VECTOR_FREE(in->site->sink->memory, &in->window);
}

shoal_status input_next(input *in) {
    TRY(check_sound(in, in->part.left == 0, "a part is longer than its contents"));
    const uint64_t left = in->header.file_size - in->next_offset;
    in->part_offset = in->next_offset;
    in->tag = 0;
    if (in->desc->progress &&
        !in->desc->progress((float)((double)in->part_offset / (double)in->header.file_size),
                            in->desc->context))
        return SHOAL_ERROR_CANCELLED;
    if (left == 0) return SHOAL_OK;
    part_header header;
    TRY(check_sound(in, left >= PART_OVERHEAD, "a part passes the end"));
    TRY(read_ahead(in, sizeof header));
    memcpy(&header, in->ahead.at, sizeof header);
    TRY(check_sound(in, header.size <= left - PART_OVERHEAD, "a part passes the end"));
    TRY(read_ahead(in, (uint64_t)header.size + PART_OVERHEAD));
    const uint8_t *start = take_bytes(&in->ahead, sizeof header + (uint64_t)header.size);
    TRY(check_sound(in,
                    take_u64(&in->ahead) == hash_bytes(start, sizeof header + (size_t)header.size,
                                                       in->part_offset) &&
                        header.tag,
                    "a checksum is wrong"));
    in->tag = header.tag;
    in->part = (slice){start + sizeof header, header.size, false};
    in->next_offset += (uint64_t)header.size + PART_OVERHEAD;
    return SHOAL_OK;
}
