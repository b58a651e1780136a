/* fopen and remove for paths that are UTF-8 on every platform. They fail as those do, in errno. */
#ifndef SHOAL_TRACE_FILES_H
#define SHOAL_TRACE_FILES_H

#include <stdio.h>

/* `mode` is "wb", "wbx" or "ab". */
FILE *shoal_trace_open_(const char *path, const char *mode);
void shoal_trace_remove_(const char *path);

#endif
