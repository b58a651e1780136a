#include "snapshot/output.h"

enum { FLUSH_BYTES = 256 << 10 };

void shoal_bytes_free(shoal_bytes *bytes) {
    if (!bytes) return;
    if (bytes->capacity_)
        bytes->allocator_.free(bytes->data, bytes->capacity_, CACHE_LINE,
                               bytes->allocator_.context);
    *bytes = (shoal_bytes){0};
}

bool output_check_memory(output *out, bool allocated) {
    if (out->status == SHOAL_OK) out->status = check_memory(out->site, allocated);
    return allocated;
}

static bool output_reserve(output *out, uint64_t wanted) {
    shoal_bytes *bytes = out->bytes;
    if (wanted <= bytes->capacity_) return true;
    const shoal_allocator *allocator = &out->site->sink->memory->allocator;
    wanted = max_u64(wanted, (uint64_t)bytes->capacity_ * 2);
    if (wanted > SIZE_MAX / 2) return output_check_memory(out, false);
    const size_t capacity =
        align_up((size_t)wanted, wanted > OS_HUGE_PAGE ? OS_HUGE_PAGE : CACHE_LINE);
    const shoal_bytes grown = {allocator->allocate(capacity, CACHE_LINE, allocator->context),
                               bytes->size, capacity, *allocator};
    if (!output_check_memory(out, grown.data != NULL)) return false;
    if (bytes->size) memcpy(grown.data, bytes->data, bytes->size);
    shoal_bytes_free(bytes);
    *bytes = grown;
    return true;
}

uint8_t *output_room(output *out, uint64_t size) {
    if (out->status != SHOAL_OK || !output_reserve(out, out->bytes->size + size)) return NULL;
    uint8_t *room = (uint8_t *)out->bytes->data + out->bytes->size;
    out->bytes->size += (size_t)size;
    return room;
}

static void check_file(output *out, bool succeeded) {
    char reason[OS_ERROR_BYTES];
    if (succeeded || out->status != SHOAL_OK) return;
    out->status =
        FAIL(out->site, SHOAL_ERROR_IO, "cannot write '%s': %s; what was there is unchanged",
             out->path, os_file_error(&out->replacement.file, reason));
}

static void flush_window(output *out) {
    if (out->status == SHOAL_OK)
        check_file(out, os_file_write(&out->replacement.file, out->window.data, out->window.size,
                                      out->flushed));
    out->flushed += out->window.size;
    out->window.size = 0;
}

shoal_status output_begin(output *out, const call_site *site, const shoal_save_desc *desc,
                          uint64_t likely_size) {
    *out = (output){
        .site = site, .path = desc->path, .bytes = desc->path ? &out->window : desc->bytes};
    if (out->path) check_file(out, os_replacement_begin(&out->replacement, out->path));
    TRY(out->status);
    out->bytes->size = 0;
    if (!out->path) output_reserve(out, likely_size);
    output_bytes(out, &(file_header){0}, sizeof(file_header));
    return SHOAL_OK;
}

void output_begin_part(output *out, part_tag tag) {
    out->part_start = out->bytes->size;
    output_bytes(out, &(part_header){tag, 0}, sizeof(part_header));
}

void output_end_part(output *out) {
    if (out->status != SHOAL_OK) return;
    uint8_t *start = (uint8_t *)out->bytes->data + out->part_start;
    const size_t whole = out->bytes->size - out->part_start;
    const uint32_t size = (uint32_t)(whole - sizeof(part_header));
    if (size != whole - sizeof(part_header)) {
        out->status =
            FAIL(out->site, SHOAL_ERROR_LIMIT,
                 "one chunk with its buffers, or the waiting messages, pass the limit of 4 GiB");
        return;
    }
    memcpy(start + offsetof(part_header, size), &size, sizeof size);
    output_u64(out, hash_bytes(start, whole, out->flushed + out->part_start));
    if (out->path && out->window.size >= FLUSH_BYTES) flush_window(out);
}

shoal_status output_end(output *out, file_header header) {
    memcpy(header.magic, FILE_MAGIC, sizeof header.magic);
    header.version = FORMAT_VERSION;
    header.file_size = out->flushed + out->bytes->size;
    header.checksum = header_checksum(&header);
    if (out->path) {
        flush_window(out);
        if (out->status == SHOAL_OK)
            check_file(out, os_file_write(&out->replacement.file, &header, sizeof header, 0));
        check_file(out, os_replacement_end(&out->replacement, out->status == SHOAL_OK));
        shoal_bytes_free(&out->window);
    } else if (out->status == SHOAL_OK) {
        memcpy(out->bytes->data, &header, sizeof header);
    } else {
        out->bytes->size = 0;
    }
    return out->status;
}
