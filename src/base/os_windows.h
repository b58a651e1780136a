/* As little of <windows.h> as will do. In a single unit, the files that include this come last. */
#ifndef SHOAL_BASE_OS_WINDOWS_H
#define SHOAL_BASE_OS_WINDOWS_H

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOGDI
#define NOGDI
#endif
#include <windows.h>

#endif
