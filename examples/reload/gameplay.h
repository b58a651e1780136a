/* What the gameplay library exports, under the name `gameplay`. */
#ifndef EXAMPLES_RELOAD_GAMEPLAY_H
#define EXAMPLES_RELOAD_GAMEPLAY_H

#include <shoal/shoal.h>

typedef struct {
    /* Registers types and systems. If a type is refused it is false, and replaces no system. */
    bool (*set_up)(shoal_world *world);
    int32_t (*distance)(shoal_world *world, shoal_entity fish);
} Gameplay;

#endif
