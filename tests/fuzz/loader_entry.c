/* What libFuzzer calls. */
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    load_every_way(input, size);
    return 0;
}

/* Each part is as likely as any other, or the schema would take most of the mutations. */
static size_t choose_part(const uint8_t *bytes, size_t size, unsigned seed, part_header *part) {
    enum { MOST_PARTS = 64 };
    size_t offsets[MOST_PARTS], count = 0;
    for (size_t at = sizeof(file_header); count < MOST_PARTS && find_part(bytes, size, at, part);
         at += PART_OVERHEAD + part->size)
        offsets[count++] = at;
    return count && find_part(bytes, size, offsets[seed % count], part) ? offsets[seed % count] : 0;
}

/* A mutation that shifts bytes breaks the frame of every later part, so most stay within one. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    enum { WAYS = 8, WHOLE_FILE = 0, RESIZE = 1, WINDOW = 8 };
    part_header part;
    const size_t offset = choose_part(bytes, size, seed / WAYS, &part);
    if (seed % WAYS == WHOLE_FILE || !offset || !part.size || size > capacity)
        return LLVMFuzzerMutate(bytes, size, capacity);
    uint8_t *contents = bytes + offset + sizeof part;
    if (seed % WAYS != RESIZE) {
        const size_t first = (seed >> 12) % part.size;
        const size_t length = part.size - first < WINDOW ? part.size - first : WINDOW;
        LLVMFuzzerMutate(contents + first, length, length);
        return size;
    }
    const size_t rest = size - offset - sizeof part - part.size;
    memmove(bytes + capacity - rest, contents + part.size, rest);
    part.size = (uint32_t)LLVMFuzzerMutate(contents, part.size, part.size + capacity - size);
    memmove(contents + part.size, bytes + capacity - rest, rest);
    memcpy(bytes + offset, &part, sizeof part);
    return offset + sizeof part + part.size + rest;
}
