/* A temporary folder to work in, and the calls on files that differ between systems. Paths are
 * UTF-8 everywhere. */
#ifndef TESTS_SUPPORT_FOLDER_H
#define TESTS_SUPPORT_FOLDER_H

#include <stdint.h>
#include <stdio.h>

/* Makes an empty folder and goes into it. Leaving removes it, with its files and empty folders. */
void enter_new_folder(void);
void leave_new_folder(void);

/* Of the working folder. */
uint32_t count_files(void);

void make_folder(const char *path);

/* Fails the test rather than return null. */
FILE *open_file(const char *path, const char *mode);
void cut_file(const char *path, size_t size);

#endif
