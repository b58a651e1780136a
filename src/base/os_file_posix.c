#include "base/os_file.h"

#include "base/os.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* macOS refuses to read or write 2 GiB at once. */
enum { MOST_BYTES_A_CALL = 1 << 30 };
enum { NOT_A_REGULAR_FILE = -1, READ_ONLY_FILE = -2, MOST_LINKS = 40 };

static size_t bytes_for_one_call(size_t left) {
    return left < MOST_BYTES_A_CALL ? left : MOST_BYTES_A_CALL;
}

static bool fail_with(os_file *file, int error) {
    file->error = error;
    return false;
}

bool os_file_open(os_file *file, const char *path, uint64_t *size) {
    struct stat about;
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file->descriptor < 0) return fail_with(file, errno);
    file->error = fstat(file->descriptor, &about) != 0 ? errno : 0;
    if (!file->error && !S_ISREG(about.st_mode)) file->error = NOT_A_REGULAR_FILE;
    if (file->error) os_file_close(file);
    *size = file->error ? 0 : (uint64_t)about.st_size;
    return !file->error;
}

bool os_file_read(os_file *file, void *bytes, size_t size, size_t *got) {
    for (*got = 0; *got < size;) {
        const ssize_t more =
            read(file->descriptor, (uint8_t *)bytes + *got, bytes_for_one_call(size - *got));
        if (more == 0) break;
        if (more < 0 && errno != EINTR) return fail_with(file, errno);
        if (more > 0) *got += (size_t)more;
    }
    return true;
}

bool os_file_write(os_file *file, const void *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size;) {
        const ssize_t more = pwrite(file->descriptor, (const uint8_t *)bytes + done,
                                    bytes_for_one_call(size - done), (off_t)(offset + done));
        if (more < 0 && errno != EINTR) return fail_with(file, errno);
        if (more > 0) done += (size_t)more;
    }
    return true;
}

void os_file_close(os_file *file) {
    close(file->descriptor);
}

const char *os_file_error(const os_file *file, char *message) {
    if (file->error == NOT_A_REGULAR_FILE) return "it is not a regular file";
    if (file->error == READ_ONLY_FILE) return "the file is read-only";
#ifdef __GLIBC__
    return strerror_r(file->error, message, OS_ERROR_BYTES);
#else
    return strerror_r(file->error, message, OS_ERROR_BYTES) == 0 ? message : "unknown error";
#endif
}

/* With the last slash. */
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Follows links one by one, since realpath fails on one whose target does not exist yet. */
static bool find_replaced_file(os_replacement *fresh, const char *path) {
    os_file *file = &fresh->file;
    char *target = fresh->target, *linked = fresh->temporary;
    if (snprintf(target, OS_PATH_BYTES, "%s", path) >= OS_PATH_BYTES)
        return fail_with(file, ENAMETOOLONG);
    for (int links = 0; links <= MOST_LINKS; links++) {
        const ssize_t length = readlink(target, linked, OS_PATH_BYTES);
        if (length < 0) return errno == EINVAL || errno == ENOENT || fail_with(file, errno);
        const int folder = linked[0] == '/' ? 0 : folder_length(target);
        if (folder + length >= OS_PATH_BYTES) return fail_with(file, ENAMETOOLONG);
        memcpy(target + folder, linked, (size_t)length);
        target[folder + length] = '\0';
    }
    return fail_with(file, ELOOP);
}

/* A rename asks only for the right to write the folder. The mode is looked at as well because the
 * superuser may write any file, even one that was marked to be kept. */
static bool is_read_only(const char *path, const struct stat *about) {
    if (!(about->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH))) return true;
#ifdef __EMSCRIPTEN__
    (void)path; /* It has no users. */
    return false;
#else
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 && errno == EACCES;
#endif
}

bool os_replacement_begin(os_replacement *fresh, const char *path) {
    os_file *file = &fresh->file;
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT) return fail_with(file, errno);
    if (exists && !S_ISREG(old.st_mode)) return fail_with(file, NOT_A_REGULAR_FILE);
    if (exists && is_read_only(path, &old)) return fail_with(file, READ_ONLY_FILE);
    if (!find_replaced_file(fresh, path)) return false;
    const int folder = folder_length(fresh->target);
    do {
        if (snprintf(fresh->temporary, OS_PATH_BYTES, "%.*s.shoal-%ld-%llx.tmp", folder,
                     fresh->target, (long)getpid(),
                     (unsigned long long)os_nanoseconds()) >= OS_PATH_BYTES)
            return fail_with(file, ENAMETOOLONG);
        file->descriptor = open(fresh->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (file->descriptor < 0 && errno == EEXIST);
    if (file->descriptor < 0) return fail_with(file, errno);
    if (exists) (void)fchmod(file->descriptor, old.st_mode & 0777);
    return true;
}

/* On macOS fsync leaves the data in the drive's cache. Not every file system there can do more. */
static int sync_to_disk(int descriptor) {
#ifdef __APPLE__
    if (fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
    if (errno != ENOTSUP && errno != ENOTTY && errno != EINVAL) return -1;
#endif
    return fsync(descriptor);
}

/* Makes the rename last through a power cut, where the file system can. */
static void sync_folder_of(char *path) {
    char *slash = strrchr(path, '/');
    if (slash) slash[1] = '\0';
    const int folder = open(slash ? path : ".", O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    (void)sync_to_disk(folder);
    close(folder);
}

bool os_replacement_end(os_replacement *fresh, bool keep) {
    os_file *file = &fresh->file;
    while (keep && sync_to_disk(file->descriptor) != 0) {
        if (errno != EINTR) keep = fail_with(file, errno);
    }
    if (close(file->descriptor) != 0 && keep) keep = fail_with(file, errno);
    if (keep && rename(fresh->temporary, fresh->target) != 0) keep = fail_with(file, errno);
    if (keep) {
        sync_folder_of(fresh->temporary);
    } else {
        (void)unlink(fresh->temporary);
    }
    return keep;
}
