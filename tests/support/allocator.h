/* An allocator that counts, checks what it is given back, and fails on request. Thread-safe. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <shoal/world.h>

/* Starts zeroed. Read it only while no other thread allocates. */
typedef struct TestAllocator {
    size_t bytes, peak_bytes, blocks;
    size_t requests, refusals;
    /* Requests that break the hook's contract, and frees with another size or alignment. */
    size_t misuses;
    bool failing;
    size_t first_refused, last_refused;
} TestAllocator;

/* Blocks come filled with junk, and aligned no better than was asked. They are overwritten when
 * freed, so that a read of freed memory gives a wrong result without a sanitizer too. */
shoal_allocator test_allocator_hooks(TestAllocator *allocator);

/* Grants `granted` more requests, then refuses all until test_allocator_recover. */
void test_allocator_fail_after(TestAllocator *allocator, size_t granted);
/* The same, but refuses only one. */
void test_allocator_fail_once(TestAllocator *allocator, size_t granted);
void test_allocator_recover(TestAllocator *allocator);

void assert_all_freed(const TestAllocator *allocator);

#endif
