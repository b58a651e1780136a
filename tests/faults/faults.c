#include "faults.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

static Fault planned;
static unsigned calls;

void fault_begin(Fault fault) {
    planned = fault;
    calls = 0;
}

bool fault_end(void) {
    const bool struck = calls > planned.granted;
    planned = (Fault){0};
    return struck;
}

static bool strikes(SystemCall call) {
    if (call != planned.call || calls++ != planned.granted) return false;
    errno = planned.error;
    return true;
}

static size_t shortened(size_t size) {
    return planned.most_bytes && size > planned.most_bytes ? planned.most_bytes : size;
}

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-identifier-naming): the linker's names. */
#define WRAP(Result, name, ...)        \
    Result __real_##name(__VA_ARGS__); \
    Result __wrap_##name(__VA_ARGS__); \
    Result __wrap_##name(__VA_ARGS__)

WRAP(ssize_t, read, int file, void *bytes, size_t size) {
    if (planned.error && strikes(CALL_READ)) return -1;
    const ssize_t got = __real_read(file, bytes, shortened(size));
    const bool may_cut = planned.call == CALL_READ && !planned.error && got > 0;
    return may_cut && calls++ >= planned.granted ? 0 : got;
}

/* What glibc makes of pwrite with 64-bit offsets. */
WRAP(ssize_t, pwrite64, int file, const void *bytes, size_t size, off64_t offset) {
    return strikes(CALL_WRITE) ? -1 : __real_pwrite64(file, bytes, shortened(size), offset);
}

WRAP(int, fsync, int file) {
    /* What reaches the disk cannot be seen from here, and waiting for it is slow. */
    (void)file;
    return strikes(CALL_SYNC) ? -1 : 0;
}

/* Linux frees the descriptor even when it reports an error. */
WRAP(int, close, int file) {
    const int result = __real_close(file);
    return strikes(CALL_CLOSE) ? -1 : result;
}

WRAP(int, rename, const char *from, const char *to) {
    return strikes(CALL_RENAME) ? -1 : __real_rename(from, to);
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
     void *argument) {
    return strikes(CALL_THREAD) ? planned.error
                                : __real_pthread_create(thread, attributes, run, argument);
}

WRAP(int, pthread_mutex_init, pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
    return strikes(CALL_MUTEX) ? planned.error : __real_pthread_mutex_init(mutex, attributes);
}

WRAP(int, pthread_cond_init, pthread_cond_t *condition, const pthread_condattr_t *attributes) {
    return strikes(CALL_CONDITION) ? planned.error
                                   : __real_pthread_cond_init(condition, attributes);
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*,*-identifier-naming) */
