#include "base/os_file.h"

#include "base/os.h"
#include "base/os_windows.h"
#include <stdio.h>
#include <wchar.h>

enum { NOT_A_REGULAR_FILE = -1, NOT_UTF8 = -2, READ_ONLY_FILE = -3 };
enum { MOST_BYTES_A_CALL = 1 << 30, PREFIX_ROOM = 8 };
enum { SHARE_EVERYTHING = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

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
    file->handle = CreateFileW(path, rights, SHARE_EVERYTHING, NULL, OPEN_EXISTING,
                               FILE_FLAG_BACKUP_SEMANTICS, NULL);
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
    if (file->error == READ_ONLY_FILE) return "the file is read-only";
    wchar_t wide[OS_ERROR_BYTES];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, (DWORD)file->error, 0, wide, OS_ERROR_BYTES, NULL);
    while (length && wcschr(L". \r\n", wide[length - 1])) wide[--length] = L'\0';
    if (!length || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, message, OS_ERROR_BYTES, NULL, NULL))
        (void)snprintf(message, OS_ERROR_BYTES, "Windows error %d", file->error);
    return message;
}

static bool has_attribute(const wchar_t *path, DWORD attribute) {
    const DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute);
}

/* Makes the target the real path of the open file. False if the system cannot tell that. */
static bool take_final_path(os_replacement *fresh) {
    const DWORD length =
        GetFinalPathNameByHandleW(fresh->file.handle, fresh->temporary, OS_PATH_BYTES, 0);
    if (!length || length >= OS_PATH_BYTES) return false;
    wmemcpy(fresh->target, fresh->temporary, length + 1);
    return true;
}

/* Only an open file can be asked where links lead, so the missing one is made for a moment. */
static bool follow_dangling_link(os_replacement *fresh) {
    os_file *file = &fresh->file;
    file->handle = CreateFileW(fresh->target, GENERIC_WRITE | DELETE, SHARE_EVERYTHING, NULL,
                               OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file->handle == INVALID_HANDLE_VALUE) return fail_with_last_error(file);
    FILE_DISPOSITION_INFO removal = {GetLastError() != ERROR_ALREADY_EXISTS};
    const bool found = take_final_path(fresh);
    SetFileInformationByHandle(file->handle, FileDispositionInfo, &removal, sizeof removal);
    os_file_close(file);
    return found || fail_with(file, ERROR_CANT_RESOLVE_FILENAME);
}

static bool find_replaced_file(os_replacement *fresh, const char *path) {
    os_file *file = &fresh->file;
    uint64_t size;
    if (!widen_path(file, path, fresh->target)) return false;
    if (open_regular(file, fresh->target, FILE_READ_ATTRIBUTES, &size)) {
        (void)take_final_path(fresh);
        os_file_close(file);
        return !has_attribute(fresh->target, FILE_ATTRIBUTE_READONLY) ||
               fail_with(file, READ_ONLY_FILE);
    }
    if (file->error == NOT_A_REGULAR_FILE) return false;
    return !has_attribute(fresh->target, FILE_ATTRIBUTE_REPARSE_POINT) ||
           follow_dangling_link(fresh);
}

/* A name beside the target that is probably free. */
static bool name_neighbour(os_replacement *fresh, const char *ending, wchar_t *path) {
    const int folder = (int)(wcsrchr(fresh->target, L'\\') + 1 - fresh->target);
    wmemcpy(path, fresh->target, (size_t)folder);
    char name[48];
    (void)snprintf(name, sizeof name, ".shoal-%lu-%llx.%s", GetCurrentProcessId(),
                   (unsigned long long)os_nanoseconds(), ending);
    return MultiByteToWideChar(CP_UTF8, 0, name, -1, path + folder, OS_PATH_BYTES - folder) ||
           fail_with(&fresh->file, ERROR_FILENAME_EXCED_RANGE);
}

bool os_replacement_begin(os_replacement *fresh, const char *path) {
    os_file *file = &fresh->file;
    if (!find_replaced_file(fresh, path)) return false;
    do {
        if (!name_neighbour(fresh, "tmp", fresh->temporary)) return false;
        file->handle = CreateFileW(fresh->temporary, GENERIC_WRITE, 0, NULL, CREATE_NEW,
                                   FILE_ATTRIBUTE_NORMAL, NULL);
    } while (file->handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    return file->handle != INVALID_HANDLE_VALUE || fail_with_last_error(file);
}

/* Replaces an open file in one step, as POSIX does. It needs Windows 10 and NTFS. Older headers
 * lack the names: these are FileRenameInfoEx and its FILE_RENAME_INFO and flags. */
static bool rename_over_readers(const os_replacement *fresh) {
    enum { RENAME_WITH_FLAGS = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 };
    struct {
        DWORD flags;
        HANDLE folder;
        DWORD name_bytes;
        os_path name;
    } request = {REPLACE_IF_EXISTS | POSIX_SEMANTICS};
    request.name_bytes = (DWORD)(wcslen(fresh->target) * sizeof(wchar_t));
    memcpy(request.name, fresh->target, request.name_bytes);
    const HANDLE handle = CreateFileW(fresh->temporary, DELETE, SHARE_EVERYTHING, NULL,
                                      OPEN_EXISTING, FILE_FLAG_WRITE_THROUGH, NULL);
    if (handle == INVALID_HANDLE_VALUE) return false;
    const bool renamed = SetFileInformationByHandle(
        handle, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS, &request, sizeof request);
    CloseHandle(handle);
    return renamed;
}

/* Elsewhere an open file cannot be replaced, but it can be renamed, and its readers go on. */
static bool move_old_file_aside(os_replacement *fresh) {
    os_path aside;
    if (has_attribute(fresh->target, FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY) ||
        !name_neighbour(fresh, "old", aside) || !MoveFileExW(fresh->target, aside, 0))
        return false;
    if (MoveFileExW(fresh->temporary, fresh->target, MOVEFILE_WRITE_THROUGH)) {
        DeleteFileW(aside);
        return true;
    }
    MoveFileExW(aside, fresh->target, MOVEFILE_WRITE_THROUGH);
    return false;
}

/* MoveFileEx refuses a target that is open, even if its reader shares everything. */
static bool put_in_place(os_replacement *fresh) {
    if (MoveFileExW(fresh->temporary, fresh->target,
                    MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    const DWORD error = GetLastError();
    const bool may_be_open = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION;
    if (may_be_open && (rename_over_readers(fresh) || move_old_file_aside(fresh))) return true;
    return fail_with(&fresh->file, (int)error);
}

bool os_replacement_end(os_replacement *fresh, bool keep) {
    os_file *file = &fresh->file;
    if (keep && !FlushFileBuffers(file->handle)) keep = fail_with_last_error(file);
    if (!CloseHandle(file->handle) && keep) keep = fail_with_last_error(file);
    if (keep) keep = put_in_place(fresh);
    if (!keep) DeleteFileW(fresh->temporary);
    return keep;
}
