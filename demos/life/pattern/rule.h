/* Rules in B/S notation, with Golly's bounded-grid suffix. */
#ifndef LIFE_RULE_H
#define LIFE_RULE_H

#include "grid.h"

/* Bit n is set if n live neighbours give birth, or let a live cell survive. */
typedef struct life_rule {
    uint16_t birth, survival;
} life_rule;

#define LIFE_CONWAY ((life_rule){.birth = 1U << 3, .survival = 1U << 2 | 1U << 3})

/* What a :T or :P suffix says. A side of zero is endless, as both are without a suffix. */
typedef struct life_bounds {
    life_size size;
    bool wrap;
} life_bounds;

static inline bool life_is_bounded(life_bounds bounds) {
    return bounds.size.width || bounds.size.height;
}

typedef struct life_rule_name {
    char text[sizeof "B012345678/S012345678"];
} life_rule_name;

/** Parses up to the end of the line, or a '#'. */
bool life_rule_parse(const char *text, life_rule *rule, life_bounds *bounds, life_error *error);

life_rule_name life_rule_format(life_rule rule);

/** True if empty space flips between dead and alive in every generation: B0 without S8. */
bool life_rule_alternates(life_rule rule);

/** The rule to apply to a generation. A rule with B0 fills empty space, so, as in Golly, its cells
 * are kept inverted whenever space is full. Any other rule is returned as it is. */
life_rule life_rule_for_generation(life_rule rule, bool odd_generation);

#endif
