/* The clock, the heap and the way out. */
#ifndef BENCH_PROCESS_H
#define BENCH_PROCESS_H

#include <stddef.h>

/* Prints one line and exits with a failure. */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed, already paged in and aligned to a cache line. Exits if there is no memory. */
void *allocate(size_t count, size_t size);

/* From now on malloc serves every size from one heap and keeps the pages that are freed. */
void heap_keep_pages(void);

/* Bytes that malloc has handed out, with its own headers. Needs heap_keep_pages. */
size_t heap_in_use(void);

double now_nanoseconds(void);

/* Gives spinning worker threads the time to fall asleep. */
void let_workers_sleep(void);

/* Pushes everything else out of the processor's caches. */
void flush_caches(void);

#endif
