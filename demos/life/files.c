#include "files.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_stream(FILE *stream, life_pattern *pattern, life_error *error) {
    /* A pipe has no size to ask for, and pages that are never touched cost nothing. */
    char *bytes = malloc(LIFE_MAX_FILE_BYTES + 1);
    if (!bytes) return LIFE_FAIL(error, "out of memory");
    const size_t size = fread(bytes, 1, LIFE_MAX_FILE_BYTES + 1, stream);
    bool read = false;
    if (ferror(stream))
        life_error_set(error, "%s", strerror(errno));
    else if (size > LIFE_MAX_FILE_BYTES)
        life_error_set(error, "the file is past the limit of %d MiB", LIFE_MAX_FILE_BYTES >> 20);
    else
        read = life_pattern_read(pattern, bytes, size, error);
    free(bytes);
    return read;
}

bool life_file_load(const char *path, life_bounds wanted, life_state *state, life_error *error) {
    FILE *stream = fopen(path, "rb");
    if (!stream) return LIFE_FAIL(error, "%s: %s", path, strerror(errno));
    life_pattern pattern = {0};
    life_error cause;
    const bool loaded = read_stream(stream, &pattern, &cause) &&
                        life_pattern_place(&pattern, wanted, state, &cause);
    life_pattern_destroy(&pattern);
    fclose(stream);
    return loaded || LIFE_FAIL(error, "%s: %s", path, cause.text);
}

static bool cannot_write(const char *path, life_error *error) {
    return LIFE_FAIL(error, "cannot write '%s': %s", path, strerror(errno));
}

static bool is_written_through(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static bool write_and_close(FILE *stream, const life_state *state) {
    if (!stream) return false;
    const bool written = life_state_write(state, stream);
    return fclose(stream) == 0 && written;
}

bool life_file_save(const char *path, const life_state *state, life_error *error) {
    if (is_written_through(path))
        return write_and_close(fopen(path, "wb"), state) || cannot_write(path, error);
    char temporary[PATH_MAX + 32];
    snprintf(temporary, sizeof temporary, "%s.%ld.part", path, (long)getpid());
    FILE *stream = fopen(temporary, "wbx");
    if (!stream) return cannot_write(path, error);
    struct stat previous;
    if (stat(path, &previous) == 0) fchmod(fileno(stream), previous.st_mode);
    if (write_and_close(stream, state) && rename(temporary, path) == 0) return true;
    cannot_write(path, error);
    remove(temporary);
    return false;
}
