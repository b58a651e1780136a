/* What seeded tests need so that a failure can be replayed. */
#ifndef TESTS_SUPPORT_REPLAY_H
#define TESTS_SUPPORT_REPLAY_H

#include <stdbool.h>
#include <stdint.h>

/* ThreadSanitizer makes these tests some thirty times slower, so they run a part of their length.
 */
#ifdef __has_feature
#define SLOWED_BY_SANITIZER __has_feature(thread_sanitizer)
#elif defined(__SANITIZE_THREAD__)
#define SLOWED_BY_SANITIZER 1
#else
#define SLOWED_BY_SANITIZER 0
#endif

/* False if the environment variable is not set. Fails the test unless it is a number up to `most`.
 */
bool replay_setting(const char *name, uint64_t most, uint64_t *number);

/* Until the next call, a crash or a sanitizer's report calls `print(run)`, unless `run` is null. */
void replay_on_crash(void (*print)(const void *run), const void *run);

#endif
