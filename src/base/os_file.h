/* Files, by UTF-8 paths. A call that fails is false, and leaves the reason for os_file_error. */
#ifndef SHOAL_BASE_OS_FILE_H
#define SHOAL_BASE_OS_FILE_H

#include "base/internal.h"

enum { OS_PATH_BYTES = 4096, OS_ERROR_BYTES = 128 };

#ifdef _WIN32
typedef wchar_t os_path[OS_PATH_BYTES];
typedef struct os_file {
    void *handle;
    int error;
} os_file;
#else
typedef char os_path[OS_PATH_BYTES];
typedef struct os_file {
    int descriptor, error;
} os_file;
#endif

/* A file that is written beside its target, and takes its place only when it is whole. */
typedef struct os_replacement {
    os_file file;
    os_path target, temporary;
} os_replacement;

INTERNAL bool os_file_open(os_file *file, const char *path, uint64_t *size);

/* Reads `size` bytes, or all that are left. */
INTERNAL bool os_file_read(os_file *file, void *bytes, size_t size, size_t *got);
INTERNAL bool os_file_write(os_file *file, const void *bytes, size_t size, uint64_t offset);
INTERNAL void os_file_close(os_file *file);

/* `message` has OS_ERROR_BYTES. */
INTERNAL const char *os_file_error(const os_file *file, char *message);

/* Through a symbolic link, the target is the file that the link names, even if it does not exist
 * yet. A target that is read-only is refused. */
INTERNAL bool os_replacement_begin(os_replacement *fresh, const char *path);

/* Puts it in place if `keep`, and else, or if that fails, removes it. */
INTERNAL bool os_replacement_end(os_replacement *fresh, bool keep);

#endif
