/* Bytes from a file as JSON and as terminal text, with nothing lost. */
#ifndef TOOLS_TEXT_H
#define TOOLS_TEXT_H

#include <jansson.h>
#include <stdio.h>

/* Jansson allocates through this too, so its calls never fail for want of memory. */
void *allocate_or_exit(size_t size);

/* {"hex": "00ff"} */
json_t *bytes_to_json(const void *bytes, size_t size);

/* A string or, if it is not UTF-8, bytes. */
json_t *text_to_json(const char *text, size_t size);

/* Always a string, so that it can be a key: "hex:" and digits if it is not UTF-8 or starts so. */
json_t *name_to_json(const char *name);

/* Sets the member that name_to_json names, and takes `value`. */
void set_named(json_t *object, const char *name, json_t *value);

/* Prints a string bare, or as JSON if it has control characters. */
void print_plain(const char *text);

#endif
