/* A temporary file that is in the page cache, and goes away however the process ends. */
#ifndef BENCH_FILE_H
#define BENCH_FILE_H

#include <stdio.h>

typedef struct File {
    FILE *stream; /* Null for none. */
    char path[32];
    size_t size;
} File;

File file_create(const void *bytes, size_t size);

/* Opens it by its path, reads all of it and closes it. */
void file_read(const File *file, void *bytes);

void file_close(const File *file);

#endif
