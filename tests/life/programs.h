/* Runs shoal-life and bgolly. */
#ifndef TESTS_LIFE_PROGRAMS_H
#define TESTS_LIFE_PROGRAMS_H

#include "expect.h"

/** Runs shoal-life headless, and it must succeed without complaint. */
outcome play(const char *arguments);

/** What bgolly makes of a file by a generation, as RLE cut to the live cells. The caller frees it.
 */
char *golly_result(const char *path, uint32_t generation);

#endif
