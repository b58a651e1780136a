/* Asks the routes directly, with no server. */
#ifndef TESTS_INSPECTOR_ASKING_H
#define TESTS_INSPECTOR_ASKING_H

#include "routes/routes.h"
#include "support/shorthand.h"

/* Starts each test live and editable. */
extern route_state run_state;

int asking_set_up(void **state);
int asking_tear_down(void **state);
#define ASKING(name) cmocka_unit_test_setup_teardown(name, asking_set_up, asking_tear_down)

/* `target` is a path and perhaps a query. The caller owns the JSON. */
route_answer route(shoal_world *world, const char *method, const char *target, const char *body);

/* These assert the status. What they give has been through text, and lasts until the test ends. In
 * a body, as in assert_json, ' stands for ". */
json_t *ask(shoal_world *world, int status, const char *method, const char *target,
            const char *body);
__attribute__((format(printf, 2, 3))) json_t *get(shoal_world *world, const char *format, ...);

/* Lasts until the test ends. */
__attribute__((format(printf, 1, 2))) const char *printed(const char *format, ...);
#define ID(entity) printed("%u:%u", (entity).index, (entity).generation)

/* Follows a path such as "items.0.id", which must exist. */
json_t *at(json_t *json, const char *path);
json_int_t number_at(json_t *json, const char *path);

/* The item of an array whose `path` leads to this text. */
json_t *item_with(json_t *array, const char *path, const char *text);

#define assert_at(json, path, expected) assert_int_equal(number_at(json, path), expected)
#define assert_text(json, path, expected) \
    assert_string_equal(json_string_value(at(json, path)), expected)
#define assert_length(json, path, expected) \
    assert_int_equal(json_array_size(at(json, path)), expected)
#define assert_json(json, path, expected) assert_string_equal(compact(at(json, path)), expected)
const char *compact(const json_t *json);

void assert_error(json_t *answer, const char *cause);

#endif
