/* cmocka, with the headers that it needs first. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define LENGTH(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

#endif
