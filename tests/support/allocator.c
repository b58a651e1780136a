#include "support/allocator.h"

#include "support/check.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define posix_memalign(start, alignment, size) (!(*(start) = _aligned_malloc(size, alignment)))
#define free_aligned _aligned_free
#else
#define free_aligned free
#endif

enum { MAX_ALIGNMENT = 4096, JUNK = 0xA5, POISON = 0xDD };

/* Lies just before each block. */
typedef struct Header {
    void *start;
    size_t size, alignment;
} Header;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool grant(TestAllocator *allocator, size_t size, size_t alignment) {
    const bool valid =
        size && alignment && alignment <= MAX_ALIGNMENT && !(alignment & (alignment - 1));
    pthread_mutex_lock(&lock);
    const bool granted =
        valid && !(allocator->failing && allocator->requests >= allocator->first_refused &&
                   allocator->requests <= allocator->last_refused);
    allocator->requests++;
    allocator->misuses += !valid;
    allocator->refusals += !granted;
    if (granted) {
        allocator->blocks++;
        allocator->bytes += size;
        if (allocator->bytes > allocator->peak_bytes) allocator->peak_bytes = allocator->bytes;
    }
    pthread_mutex_unlock(&lock);
    return granted;
}

static void *allocate_block(size_t size, size_t alignment, void *context) {
    if (!grant(context, size, alignment)) return NULL;
    /* An odd multiple of the alignment, past a start that is aligned to twice as much. */
    const size_t step = alignment < sizeof(void *) ? sizeof(void *) : alignment;
    const size_t offset = (sizeof(Header) / step + 1) / 2 * 2 * step + step;
    Header header = {.size = size, .alignment = alignment};
    if (posix_memalign(&header.start, 2 * step, offset + size)) abort();
    char *block = (char *)header.start + offset;
    memcpy(block - sizeof header, &header, sizeof header);
    return memset(block, JUNK, size);
}

static void free_block(void *block, size_t size, size_t alignment, void *context) {
    TestAllocator *allocator = context;
    Header header;
    memcpy(&header, (char *)block - sizeof header, sizeof header);
    pthread_mutex_lock(&lock);
    allocator->misuses += header.size != size || header.alignment != alignment;
    allocator->blocks--;
    allocator->bytes -= header.size;
    pthread_mutex_unlock(&lock);
    /* A compiler drops a plain memset of a block that is about to be freed. */
    void *(*volatile fill)(void *, int, size_t) = memset;
    fill(block, POISON, header.size);
    free_aligned(header.start);
}

shoal_allocator test_allocator_hooks(TestAllocator *allocator) {
    return (shoal_allocator){allocate_block, free_block, allocator};
}

static void begin_failing(TestAllocator *allocator, size_t granted, bool once) {
    pthread_mutex_lock(&lock);
    allocator->failing = true;
    allocator->first_refused = allocator->requests + granted;
    allocator->last_refused = once ? allocator->first_refused : SIZE_MAX;
    pthread_mutex_unlock(&lock);
}

void test_allocator_fail_after(TestAllocator *allocator, size_t granted) {
    begin_failing(allocator, granted, false);
}

void test_allocator_fail_once(TestAllocator *allocator, size_t granted) {
    begin_failing(allocator, granted, true);
}

void test_allocator_recover(TestAllocator *allocator) {
    pthread_mutex_lock(&lock);
    allocator->failing = false;
    pthread_mutex_unlock(&lock);
}

void assert_all_freed(const TestAllocator *allocator) {
    assert_int_equal(allocator->misuses, 0);
    assert_int_equal(allocator->blocks, 0);
    assert_int_equal(allocator->bytes, 0);
}
