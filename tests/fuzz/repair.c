#include "target.h"

/* The library's own hash_bytes is not exported from a single-unit build. */
#define XXH_INLINE_ALL
#include <xxhash.h>

bool find_part(const uint8_t *bytes, size_t size, size_t offset, part_header *part) {
    if (offset + PART_OVERHEAD > size) return false;
    memcpy(part, bytes + offset, sizeof *part);
    return part->size <= size - offset - PART_OVERHEAD;
}

void repair_file(uint8_t *bytes, size_t size) {
    file_header header;
    if (size < sizeof header) return;
    memcpy(&header, bytes, sizeof header);
    header.file_size = size;
    header.checksum = XXH3_64bits(&header, offsetof(file_header, checksum));
    memcpy(bytes, &header, sizeof header);
    part_header part;
    for (size_t offset = sizeof header; find_part(bytes, size, offset, &part);) {
        const size_t covered = sizeof part + part.size;
        const uint64_t checksum = XXH3_64bits_withSeed(bytes + offset, covered, offset);
        memcpy(bytes + offset + covered, &checksum, sizeof checksum);
        offset += covered + sizeof checksum;
    }
}
