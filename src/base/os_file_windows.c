#include "base/os_file.h"

#include "base/os.h"
#include "base/os_windows.h"
#include <stdio.h>
#include <wchar.h>

enum { NOT_A_REGULAR_FILE = -1, NOT_UTF8 = -2, MOST_BYTES_A_CALL = 1 << 30, PREFIX_ROOM = 8 };

static bool fail_with(os_file *file, int error) {
    file->error = error;
    return false;
}

static bool fail_with_last_error(os_file *file) {
    return fail_with(file, (int)GetLastError());
}

/* Makes it absolute with the prefix \\?\, the only form that may be longer than MAX_PATH. */
static bool widen_path(os_file *file, const char *path, wchar_t *wide) {
    wchar_t given[OS_PATH_BYTES];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, OS_PATH_BYTES))
        return fail_with(file, GetLastError() == ERROR_INSUFFICIENT_BUFFER
                                   ? ERROR_FILENAME_EXCED_RANGE
                                   : NOT_UTF8);
    wchar_t *full = wide + PREFIX_ROOM;
    const DWORD length = GetFullPathNameW(given, OS_PATH_BYTES - PREFIX_ROOM, full, NULL);
    if (!length) return fail_with(file, ERROR_INVALID_NAME);
    if (length >= OS_PATH_BYTES - PREFIX_ROOM) return fail_with(file, ERROR_FILENAME_EXCED_RANGE);
    const bool has_drive = full[0] != L'\\';
    const bool is_share = !has_drive && full[2] != L'?' && full[2] != L'.';
    const wchar_t *prefix = has_drive ? L"\\\\?\\" : is_share ? L"\\\\?\\UNC" : L"";
    wmemmove(wide + wcslen(prefix), full + is_share, length + 1 - is_share);
    wmemcpy(wide, prefix, wcslen(prefix));
    return true;
}

/* Shares everything, so that a reader keeps nobody from replacing the file. */
static bool open_regular(os_file *file, const wchar_t *path, DWORD rights, uint64_t *size) {
    file->handle = CreateFileW(path, rights, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                               NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file->handle == INVALID_HANDLE_VALUE) return fail_with_last_error(file);
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file->handle) != FILE_TYPE_DISK ||
        !GetFileInformationByHandle(file->handle, &about) ||
        about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        os_file_close(file);
        return fail_with(file, NOT_A_REGULAR_FILE);
    }
    *size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
    return true;
}

bool os_file_open(os_file *file, const char *path, uint64_t *size) {
    wchar_t wide[OS_PATH_BYTES];
    return widen_path(file, path, wide) && open_regular(file, wide, GENERIC_READ, size);
}

static DWORD bytes_for_one_call(size_t left) {
    return left < MOST_BYTES_A_CALL ? (DWORD)left : MOST_BYTES_A_CALL;
}

bool os_file_read(os_file *file, void *bytes, size_t size, size_t *got) {
    DWORD more = 1;
    for (*got = 0; *got < size && more; *got += more) {
        if (!ReadFile(file->handle, (uint8_t *)bytes + *got, bytes_for_one_call(size - *got), &more,
                      NULL))
            return fail_with_last_error(file);
    }
    return true;
}

bool os_file_write(os_file *file, const void *bytes, size_t size, uint64_t offset) {
    LARGE_INTEGER start;
    start.QuadPart = (LONGLONG)offset;
    if (!SetFilePointerEx(file->handle, start, NULL, FILE_BEGIN)) return fail_with_last_error(file);
    DWORD more = 0;
    for (size_t done = 0; done < size; done += more) {
        if (!WriteFile(file->handle, (const uint8_t *)bytes + done, bytes_for_one_call(size - done),
                       &more, NULL))
            return fail_with_last_error(file);
    }
    return true;
}

void os_file_close(os_file *file) {
    CloseHandle(file->handle);
}

const char *os_file_error(const os_file *file, char *message) {
    if (file->error == NOT_A_REGULAR_FILE) return "it is not a regular file";
    if (file->error == NOT_UTF8) return "the path is not UTF-8";
    wchar_t wide[OS_ERROR_BYTES];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, (DWORD)file->error, 0, wide, OS_ERROR_BYTES, NULL);
    while (length && wcschr(L". \r\n", wide[length - 1])) wide[--length] = L'\0';
    if (!length || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, message, OS_ERROR_BYTES, NULL, NULL))
        (void)snprintf(message, OS_ERROR_BYTES, "Windows error %d", file->error);
    return message;
}

/* Through a link, it is the file that is replaced and not the link. */
static bool find_replaced_file(os_replacement *fresh, const char *path) {
    os_file *file = &fresh->file;
    uint64_t size;
    if (!widen_path(file, path, fresh->target)) return false;
    if (!open_regular(file, fresh->target, FILE_READ_ATTRIBUTES, &size))
        return file->error != NOT_A_REGULAR_FILE;
    const DWORD length =
        GetFinalPathNameByHandleW(file->handle, fresh->temporary, OS_PATH_BYTES, 0);
    os_file_close(file);
    if (length && length < OS_PATH_BYTES) wmemcpy(fresh->target, fresh->temporary, length + 1);
    return true;
}

bool os_replacement_begin(os_replacement *fresh, const char *path) {
    os_file *file = &fresh->file;
    if (!find_replaced_file(fresh, path)) return false;
    const int folder = (int)(wcsrchr(fresh->target, L'\\') + 1 - fresh->target);
    wmemcpy(fresh->temporary, fresh->target, (size_t)folder);
    do {
        char name[48];
        (void)snprintf(name, sizeof name, ".shoal-%lu-%llx.tmp", GetCurrentProcessId(),
                       (unsigned long long)os_nanoseconds());
        if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, fresh->temporary + folder,
                                 OS_PATH_BYTES - folder))
            return fail_with(file, ERROR_FILENAME_EXCED_RANGE);
        file->handle = CreateFileW(fresh->temporary, GENERIC_WRITE, 0, NULL, CREATE_NEW,
                                   FILE_ATTRIBUTE_NORMAL, NULL);
    } while (file->handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    return file->handle != INVALID_HANDLE_VALUE || fail_with_last_error(file);
}

bool os_replacement_end(os_replacement *fresh, bool keep) {
    os_file *file = &fresh->file;
    if (keep && !FlushFileBuffers(file->handle)) keep = fail_with_last_error(file);
    if (!CloseHandle(file->handle) && keep) keep = fail_with_last_error(file);
    if (keep && !MoveFileExW(fresh->temporary, fresh->target,
                             MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        keep = fail_with_last_error(file);
    if (!keep) DeleteFileW(fresh->temporary);
    return keep;
}
