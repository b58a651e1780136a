#include "process.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { CACHE_LINE = 64, WORKER_REST_NANOSECONDS = 10000000 };

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("shoal-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *memory = NULL;
    if (posix_memalign(&memory, CACHE_LINE, count * size) != 0)
        die("no memory for %zu bytes; lower --entities", count * size);
    return memset(memory, 0, count * size);
}

void heap_keep_pages(void) {
    if (!mallopt(M_MMAP_MAX, 0) || !mallopt(M_TRIM_THRESHOLD, -1))
        die("malloc refused its settings; this workload needs glibc's own malloc");
}

size_t heap_in_use(void) {
    return mallinfo2().uordblks;
}

double now_nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

void let_workers_sleep(void) {
    nanosleep(&(struct timespec){.tv_nsec = WORKER_REST_NANOSECONDS}, NULL);
}

/* By reading, so that the caches are left with no lines that the next pass must write back. */
void flush_caches(void) {
    enum { LEAST_BYTES = 64 << 20 };
    static unsigned char *ballast;
    const long twice_the_cache = 2 * sysconf(_SC_LEVEL3_CACHE_SIZE);
    const size_t size = (size_t)(twice_the_cache > LEAST_BYTES ? twice_the_cache : LEAST_BYTES);
    if (!ballast) {
        ballast = malloc(size);
        if (!ballast) die("no memory to flush the caches with");
        memset(ballast, 1, size);
    }
    for (size_t i = 0; i < size; i += CACHE_LINE) (void)((volatile unsigned char *)ballast)[i];
}
