/* Sends the standard error stream to a file for a while. */
#ifndef TESTS_SUPPORT_CAPTURE_H
#define TESTS_SUPPORT_CAPTURE_H

#include <stdio.h>

void capture_begin(FILE *file);
void capture_end(void);

#endif
