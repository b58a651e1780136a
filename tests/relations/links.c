#include "links.h"

#include <stdio.h>

const char *links_text(shoal_world *world, shoal_entity entity, shoal_component relation,
                       shoal_direction direction) {
    static char text[512];
    shoal_entity found[32];
    const uint32_t count = shoal_links(world, entity, relation, direction, found, LENGTH(found));
    assert_in_range(count, 0, LENGTH(found));
    size_t length = 0;
    text[0] = '\0';
    for (uint32_t i = 0; i < count; i++) {
        assert_true(shoal_alive(world, found[i]));
        length +=
            (size_t)snprintf(text + length, sizeof text - length, i ? " %u" : "%u", found[i].index);
    }
    return text;
}
