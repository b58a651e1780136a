/* WebAssembly without threads: there is nobody to lock out, to wait for or to wake. */
#include "base/os.h"

#include <emscripten.h>
#include <stdlib.h>

bool os_mutex_init(os_mutex *mutex) {
    (void)mutex;
    return true;
}

void os_mutex_destroy(os_mutex *mutex) {
    (void)mutex;
}

void os_lock(os_mutex *mutex) {
    (void)mutex;
}

void os_unlock(os_mutex *mutex) {
    (void)mutex;
}

bool os_condition_init(os_condition *condition) {
    (void)condition;
    return true;
}

void os_condition_destroy(os_condition *condition) {
    (void)condition;
}

void os_condition_wait(os_condition *condition, os_mutex *mutex) {
    (void)condition, (void)mutex;
}

void os_condition_wake(os_condition *condition) {
    (void)condition;
}

size_t os_usual_stack_bytes(void) {
    return 0;
}

bool os_thread_start(os_thread *thread, size_t stack_bytes, void (*run)(void *argument),
                     void *argument) {
    (void)thread, (void)stack_bytes, (void)run, (void)argument;
    return false;
}

void os_thread_join(os_thread *thread) {
    (void)thread;
}

os_thread_id os_this_thread(void) {
    return 0;
}

bool os_is_this_thread(os_thread_id id) {
    (void)id;
    return true;
}

void os_yield(void) {}

uint64_t os_nanoseconds(void) {
    return (uint64_t)(emscripten_get_now() * 1e6);
}

void *os_allocate(size_t size, size_t alignment, void *context) {
    (void)context;
    if (size > SIZE_MAX / 2) return NULL;
    if (alignment < sizeof(void *)) alignment = sizeof(void *);
    return aligned_alloc(alignment, align_up(size, alignment));
}

void os_free(void *pointer, size_t size, size_t alignment, void *context) {
    (void)size, (void)alignment, (void)context;
    free(pointer);
}
