#include "support/folder.h"

#include "support/check.h"

#include <dirent.h>
#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <direct.h>
#include <windows.h>

typedef struct WideText {
    wchar_t text[MAX_PATH];
} WideText;

static WideText wide(const char *text) {
    WideText result;
    assert_true(MultiByteToWideChar(CP_UTF8, 0, text, -1, result.text, MAX_PATH));
    return result;
}
#define MAKE_FOLDER(path) _wmkdir(wide(path).text)
#define OPEN_FILE(path, mode) _wfopen(wide(path).text, wide(mode).text)
#else
#define MAKE_FOLDER(path) mkdir(path, 0700)
#define OPEN_FILE(path, mode) fopen(path, mode)
#endif

static char folder[32];

static uint32_t list_files(bool remove_them) {
    DIR *listing = opendir(".");
    assert_non_null(listing);
    uint32_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
        if (remove_them) assert_true(!unlink(entry->d_name) || !rmdir(entry->d_name));
        count++;
    }
    closedir(listing);
    return count;
}

void enter_new_folder(void) {
    for (unsigned number = 0;; number++) {
        snprintf(folder, sizeof folder, "files-%u", number);
        if (MAKE_FOLDER(folder) == 0) break;
        assert_int_equal(errno, EEXIST);
    }
    assert_int_equal(chdir(folder), 0);
}

void leave_new_folder(void) {
    list_files(true);
    assert_int_equal(chdir(".."), 0);
    assert_int_equal(rmdir(folder), 0);
}

uint32_t count_files(void) {
    return list_files(false);
}

void make_folder(const char *path) {
    assert_int_equal(MAKE_FOLDER(path), 0);
}

FILE *open_file(const char *path, const char *mode) {
    FILE *file = OPEN_FILE(path, mode);
    if (!file) fail_msg("cannot open %s: %s", path, strerror(errno));
    return file;
}

void cut_file(const char *path, size_t size) {
    FILE *file = open_file(path, "r+b");
    assert_int_equal(ftruncate(fileno(file), (off_t)size), 0);
    fclose(file);
}
