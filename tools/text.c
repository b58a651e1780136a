#include "text.h"

#include "save.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define HEX_PREFIX "hex:"

void *allocate_or_exit(size_t size) {
    void *memory = malloc(size ? size : 1);
    if (memory) return memory;
    fputs("shoal: out of memory\n", stderr);
    exit(EXIT_TROUBLE);
}

static json_t *hex_string(const char *prefix, const void *bytes, size_t size) {
    const size_t start = strlen(prefix);
    char *digits = allocate_or_exit(start + 2 * size + 1);
    memcpy(digits, prefix, start + 1);
    for (size_t i = 0; i < size; i++)
        snprintf(digits + start + 2 * i, 3, "%02x", ((const uint8_t *)bytes)[i]);
    json_t *string = json_string(digits);
    free(digits);
    return string;
}

json_t *bytes_to_json(const void *bytes, size_t size) {
    return json_pack("{so}", "hex", hex_string("", bytes, size));
}

json_t *text_to_json(const char *text, size_t size) {
    json_t *string = json_stringn(text, size);
    return string ? string : bytes_to_json(text, size);
}

json_t *name_to_json(const char *name) {
    json_t *string = strncmp(name, HEX_PREFIX, strlen(HEX_PREFIX)) ? json_string(name) : NULL;
    return string ? string : hex_string(HEX_PREFIX, name, strlen(name));
}

void set_named(json_t *object, const char *name, json_t *value) {
    json_t *key = name_to_json(name);
    json_object_set_new(object, json_string_value(key), value);
    json_decref(key);
}

void print_plain(const char *text) {
    const char *at = text;
    while (!iscntrl((unsigned char)*at)) at++;
    if (!*at) {
        fputs(text, stdout);
        return;
    }
    json_t *string = json_string(text);
    json_dumpf(string, stdout, JSON_ENCODE_ANY);
    json_decref(string);
}
