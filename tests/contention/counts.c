#include "counts.h"

#include <pthread.h>

atomic_uint locks, wake_ups, sleepers;

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-identifier-naming): the linker's names
int __real_pthread_mutex_unlock(pthread_mutex_t *mutex);
int __wrap_pthread_mutex_unlock(pthread_mutex_t *mutex);
int __real_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex);
int __wrap_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex);

int __wrap_pthread_mutex_unlock(pthread_mutex_t *mutex) {
    atomic_fetch_add(&locks, 1);
    return __real_pthread_mutex_unlock(mutex);
}

int __wrap_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    atomic_fetch_add(&sleepers, 1);
    const int result = __real_pthread_cond_wait(condition, mutex);
    atomic_fetch_add(&wake_ups, 1);
    atomic_fetch_sub(&sleepers, 1);
    return result;
}
// NOLINTEND(*-reserved-identifier,cert-dcl*,*-identifier-naming)
