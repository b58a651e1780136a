#include "buffers.h"

shoal_commands *new_buffer(shoal_world *world) {
    shoal_commands *commands = shoal_commands_create(world);
    assert_non_null(commands);
    return commands;
}
