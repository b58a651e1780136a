#include "base/os.h"

#include "base/atomics.h"
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

enum { LOCK_SPINS = 128, LARGEST_PAGE = 64 << 10 };

bool os_mutex_init(os_mutex *mutex) {
    pthread_mutexattr_t attributes;
    if (pthread_mutexattr_init(&attributes) != 0) return false;
    const bool made = pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE) == 0 &&
                      pthread_mutex_init(mutex, &attributes) == 0;
    pthread_mutexattr_destroy(&attributes);
    return made;
}

void os_mutex_destroy(os_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void os_lock(os_mutex *mutex) {
    /* Locks are held for far less time than it takes to sleep and wake. */
    for (int spin = 0; spin < LOCK_SPINS; spin++) {
        if (pthread_mutex_trylock(mutex) == 0) return;
        spin_pause();
    }
    pthread_mutex_lock(mutex);
}

void os_unlock(os_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

bool os_condition_init(os_condition *condition) {
    return pthread_cond_init(condition, NULL) == 0;
}

void os_condition_destroy(os_condition *condition) {
    pthread_cond_destroy(condition);
}

void os_condition_wait(os_condition *condition, os_mutex *mutex) {
    pthread_cond_wait(condition,
                      mutex); // NOLINT(*-con36-c,*-con54-cpp,*-spuriously-*): callers loop
}

void os_condition_wake(os_condition *condition) {
    pthread_cond_signal(condition);
}

static void *thread_entry(void *argument) {
    os_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

size_t os_usual_stack_bytes(void) {
    pthread_attr_t attributes;
    size_t bytes = 0;
    if (pthread_attr_init(&attributes) != 0) return 0;
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_destroy(&attributes);
    return bytes;
}

bool os_thread_start(os_thread *thread, size_t stack_bytes, void (*run)(void *argument),
                     void *argument) {
    thread->run = run;
    thread->argument = argument;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    /* macOS takes only whole pages. */
    const size_t whole = align_up(stack_bytes, LARGEST_PAGE);
    const bool started = pthread_attr_setstacksize(&attributes, whole) == 0 &&
                         pthread_create(&thread->handle, &attributes, thread_entry, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void os_thread_join(os_thread *thread) {
    pthread_join(thread->handle, NULL);
}

os_thread_id os_this_thread(void) {
    return pthread_self();
}

bool os_is_this_thread(os_thread_id id) {
    return pthread_equal(id, pthread_self()) != 0;
}

void os_yield(void) {
    sched_yield();
}

uint64_t os_nanoseconds(void) {
#ifdef __APPLE__
    /* There CLOCK_MONOTONIC counts whole microseconds, which is longer than many systems take. */
    return clock_gettime_nsec_np(CLOCK_UPTIME_RAW);
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
#endif
}

#ifdef MADV_HUGEPAGE
/* Only an aligned range can be a huge page, so map more and cut off both ends. */
static void *map_huge_pages(size_t size) {
    if (size > SIZE_MAX - OS_HUGE_PAGE) return NULL;
    uint8_t *mapped =
        mmap(NULL, size + OS_HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return NULL;
    const size_t before = align_up((uintptr_t)mapped, OS_HUGE_PAGE) - (uintptr_t)mapped;
    if (before) munmap(mapped, before);
    munmap(mapped + before + size, OS_HUGE_PAGE - before);
    madvise(mapped + before, size, MADV_HUGEPAGE);
    return mapped + before;
}
#endif

void *os_allocate(size_t size, size_t alignment, void *context) {
    (void)context;
#ifdef MADV_HUGEPAGE
    if (size % OS_HUGE_PAGE == 0) return map_huge_pages(size);
#endif
    void *pointer = NULL;
    if (alignment < sizeof(void *)) alignment = sizeof(void *);
    return posix_memalign(&pointer, alignment, size) == 0 ? pointer : NULL;
}

void os_free(void *pointer, size_t size, size_t alignment, void *context) {
    (void)size, (void)alignment, (void)context;
#ifdef MADV_HUGEPAGE
    if (size % OS_HUGE_PAGE == 0) {
        munmap(pointer, size);
        return;
    }
#endif
    free(pointer);
}
