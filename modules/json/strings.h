/* Bytes as JSON, with nothing lost. Without memory each call gives null, which the next passes on.
 */
#ifndef SHOAL_JSON_STRINGS_H
#define SHOAL_JSON_STRINGS_H

#include <jansson.h>
#include <shoal/component.h>

/* {"hex": "00ff"} */
json_t *shoal_bytes_to_json_(const void *bytes, size_t size);

/* A string or, if it is not UTF-8, bytes. */
json_t *shoal_text_to_json_(const char *text, size_t size);

/* Always a string, so that it can be a key: "hex:" and digits if it is not UTF-8 or starts so. */
json_t *shoal_name_to_json_(const char *name);

/* A sentence that may quote a name. If it is not UTF-8, bytes beyond ASCII are written as \xff. */
json_t *shoal_prose_to_json_(const char *text);

const char *shoal_kind_word_(shoal_kind kind);
const char *shoal_field_kind_word_(shoal_field_kind kind);

/* These take both values, and give the first back, or null. */
static inline json_t *with_item(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

static inline json_t *with_member(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0) return object;
    json_decref(object);
    return NULL;
}

/* For a key that need not be UTF-8. */
static inline json_t *with_named(json_t *object, const char *name, json_t *value) {
    json_t *key = shoal_name_to_json_(name);
    object = with_member(object, json_string_value(key), value);
    json_decref(key);
    return object;
}

#endif
