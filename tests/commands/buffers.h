/* What the tests of commands share. */
#ifndef TESTS_COMMANDS_BUFFERS_H
#define TESTS_COMMANDS_BUFFERS_H

#include "schedule/frames.h"

shoal_commands *new_buffer(shoal_world *world);

/* DEFER_CREATE(commands, values...) */
#define DEFER_CREATE(commands, ...)                            \
    shoal_defer_create(commands, (shoal_value[]){__VA_ARGS__}, \
                       LENGTH(((shoal_value[]){__VA_ARGS__})))

#define assert_same(a, b) assert_true(shoal_same(a, b))
#define assert_skipped(world, count) assert_int_equal(world_info(world).commands_skipped, count)

#endif
