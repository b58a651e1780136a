/* The files of page/, which embed.cmake compiles in. */
#ifndef SHOAL_INSPECTOR_PAGE_H
#define SHOAL_INSPECTOR_PAGE_H

#include <stddef.h>

typedef struct page_file {
    const char *path; /* Such as "/index.html". Null ends the table. */
    const char *media_type;
    const unsigned char *bytes;
    size_t size;
} page_file;

extern const page_file shoal_page_files_[];

#endif
