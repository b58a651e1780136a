/* WebAssembly without threads: nothing starts, and the world's thread reads for itself. */
#include "thread.h"

#include <emscripten.h>

bool shoal_thread_start(stream_thread *thread, void *(*run)(void *), void *argument) {
    (void)thread, (void)run, (void)argument;
    return true;
}

void shoal_thread_join(stream_thread *thread) {
    (void)thread;
}

void shoal_thread_lock(stream_thread *thread) {
    (void)thread;
}

void shoal_thread_unlock(stream_thread *thread) {
    (void)thread;
}

void shoal_thread_sleep(stream_thread *thread) {
    (void)thread;
}

void shoal_thread_wake(stream_thread *thread) {
    (void)thread;
}

double shoal_thread_seconds(void) {
    return emscripten_get_now() * 1e-3;
}
