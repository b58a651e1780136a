#include "base/os_file.h"

#include "base/os.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= OS_PATH_BYTES, "realpath needs PATH_MAX bytes");

/* macOS refuses to read or write 2 GiB at once. */
enum { NOT_A_REGULAR_FILE = -1, MOST_BYTES_A_CALL = 1 << 30 };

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
#ifdef __GLIBC__
    return strerror_r(file->error, message, OS_ERROR_BYTES);
#else
    return strerror_r(file->error, message, OS_ERROR_BYTES) == 0 ? message : "unknown error";
#endif
}

bool os_replacement_begin(os_replacement *fresh, const char *path) {
    os_file *file = &fresh->file;
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return fail_with(file, NOT_A_REGULAR_FILE);
    /* Through a link, it is the file that is replaced and not the link. */
    if (exists && !realpath(path, fresh->target)) return fail_with(file, errno);
    if (!exists && snprintf(fresh->target, OS_PATH_BYTES, "%s", path) >= OS_PATH_BYTES)
        return fail_with(file, ENAMETOOLONG);
    const char *slash = strrchr(fresh->target, '/');
    const int folder = slash ? (int)(slash + 1 - fresh->target) : 0;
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

/* Makes the rename last through a power cut, where the file system can. */
static void sync_folder_of(char *path) {
    char *slash = strrchr(path, '/');
    if (slash) slash[1] = '\0';
    const int folder = open(slash ? path : ".", O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    (void)fsync(folder);
    close(folder);
}

bool os_replacement_end(os_replacement *fresh, bool keep) {
    os_file *file = &fresh->file;
    while (keep && fsync(file->descriptor) != 0) {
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
