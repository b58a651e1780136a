#include "file.h"

#include "process.h"

File file_create(const void *bytes, size_t size) {
    File file = {.stream = tmpfile(), .size = size};
    if (!file.stream || fwrite(bytes, 1, size, file.stream) != size || fflush(file.stream) != 0)
        die("could not write a temporary file of %zu bytes", size);
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", fileno(file.stream));
    return file;
}

void file_read(const File *file, void *bytes) {
    FILE *stream = fopen(file->path, "rb");
    if (!stream || fread(bytes, 1, file->size, stream) != file->size)
        die("could not read the temporary file %s", file->path);
    fclose(stream);
}

void file_close(const File *file) {
    if (file->stream) fclose(file->stream);
}
