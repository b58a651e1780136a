#include "files.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

enum { PATH_LENGTH = 4096, PREFIX_ROOM = 8 };

static bool fail_with(int cause) {
    errno = cause;
    return false;
}

/* Makes it absolute with the prefix \\?\, the only form that may be longer than MAX_PATH. */
static bool widen_path(const char *path, wchar_t *wide) {
    wchar_t given[PATH_LENGTH];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, PATH_LENGTH))
        return fail_with(GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ);
    wchar_t *full = wide + PREFIX_ROOM;
    const DWORD length = GetFullPathNameW(given, PATH_LENGTH - PREFIX_ROOM, full, NULL);
    if (!length) return fail_with(EINVAL);
    if (length >= PATH_LENGTH - PREFIX_ROOM) return fail_with(ENAMETOOLONG);
    const bool has_drive = full[0] != L'\\';
    const bool is_share = !has_drive && full[2] != L'?' && full[2] != L'.';
    const wchar_t *prefix = has_drive ? L"\\\\?\\" : is_share ? L"\\\\?\\UNC" : L"";
    wmemmove(wide + wcslen(prefix), full + is_share, length + 1 - is_share);
    wmemcpy(wide, prefix, wcslen(prefix));
    return true;
}

/* Not by _wfopen, since the C library that MinGW links has no mode "x". */
FILE *shoal_trace_open_(const char *path, const char *mode) {
    wchar_t wide[PATH_LENGTH];
    if (!widen_path(path, wide)) return NULL;
    const int manner = mode[0] == 'a' ? _O_APPEND : strchr(mode, 'x') ? _O_EXCL : _O_TRUNC;
    const int descriptor =
        _wopen(wide, _O_WRONLY | _O_CREAT | _O_BINARY | manner, _S_IREAD | _S_IWRITE);
    if (descriptor < 0) return NULL;
    FILE *stream = _fdopen(descriptor, mode[0] == 'a' ? "ab" : "wb");
    if (!stream) _close(descriptor);
    return stream;
}

void shoal_trace_remove_(const char *path) {
    wchar_t wide[PATH_LENGTH];
    if (widen_path(path, wide)) _wremove(wide);
}

#else
FILE *shoal_trace_open_(const char *path, const char *mode) {
    return fopen(path, mode);
}

void shoal_trace_remove_(const char *path) {
    remove(path);
}
#endif
