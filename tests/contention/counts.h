/* Counts of the calls that threads coordinate by. The linker sends them here, by --wrap. */
#ifndef TESTS_CONTENTION_COUNTS_H
#define TESTS_CONTENTION_COUNTS_H

#include <stdatomic.h>

/* Locks are counted on release, since a mutex is taken in more than one way. */
extern atomic_uint locks;

/* Returns from waiting on a condition, however the thread was woken. */
extern atomic_uint wake_ups;

/* Threads that wait on a condition now. */
extern atomic_uint sleepers;

#endif
