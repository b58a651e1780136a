/* The public builders of terms. */
#include "storage/type.h"

#include <shoal/message.h>
#include <shoal/relation.h>

/* Pairs of wrappers that can both hold, in either order, and what they mean together. */
static const struct {
    shoal_match one, other, both;
} combinations[] = {
    {SHOAL_MATCH_ANY, SHOAL_MATCH_EXCLUDED, SHOAL_MATCH_ANY_EXCLUDED},
    {SHOAL_MATCH_ANY, SHOAL_MATCH_DISABLED, SHOAL_MATCH_ANY_DISABLED},
    {SHOAL_MATCH_ANY, SHOAL_MATCH_EVEN_DISABLED, SHOAL_MATCH_ANY_EVEN_DISABLED},
    {SHOAL_MATCH_OPTIONAL, SHOAL_MATCH_EVEN_DISABLED, SHOAL_MATCH_OPTIONAL},
    {SHOAL_MATCH_LOOKUP, SHOAL_MATCH_EVEN_DISABLED, SHOAL_MATCH_LOOKUP},
    {SHOAL_MATCH_LOOKUP, SHOAL_MATCH_OPTIONAL, SHOAL_MATCH_LOOKUP},
};

static shoal_match combine_matches(shoal_match inner, shoal_match outer) {
    if (inner == SHOAL_MATCH_REQUIRED || inner == outer) return outer;
    for (size_t i = 0; i < sizeof combinations / sizeof *combinations; i++) {
        const shoal_match one = combinations[i].one;
        const shoal_match other = combinations[i].other;
        const shoal_match both = combinations[i].both;
        if ((outer == one || outer == other) && (inner == one || inner == other || inner == both))
            return both;
    }
    return SHOAL_MATCH_CONTRADICTORY;
}

static shoal_term matched_as(shoal_term term, shoal_match match) {
    term.match = combine_matches(term.match, match);
    return term;
}

shoal_term shoal_reads(shoal_component component) {
    return (shoal_term){.component = as_given(component)};
}

shoal_term shoal_writes(shoal_component component) {
    return (shoal_term){.component = as_given(component), .access = SHOAL_ACCESS_WRITE};
}

shoal_term shoal_writes_disjoint(shoal_component resource) {
    return (shoal_term){.component = as_given(resource), .access = SHOAL_ACCESS_DISJOINT};
}

shoal_term shoal_without(shoal_component component) {
    return matched_as(shoal_reads(component), SHOAL_MATCH_EXCLUDED);
}

shoal_term shoal_optional(shoal_term term) {
    return matched_as(term, SHOAL_MATCH_OPTIONAL);
}

shoal_term shoal_any(shoal_term term) {
    return matched_as(term, SHOAL_MATCH_ANY);
}

shoal_term shoal_when_disabled(shoal_term term) {
    return matched_as(term, SHOAL_MATCH_DISABLED);
}

shoal_term shoal_even_disabled(shoal_term term) {
    return matched_as(term, SHOAL_MATCH_EVEN_DISABLED);
}

shoal_term shoal_lookup(shoal_term term) {
    return matched_as(term, SHOAL_MATCH_LOOKUP);
}

shoal_term shoal_changed(shoal_term term) {
    term.changed = true;
    return term;
}

shoal_term shoal_waived(shoal_term term) {
    term.waived = true;
    return term;
}

shoal_term shoal_links_to(shoal_component relation, shoal_entity target) {
    /* A null target in a term means any, so one that is given must look otherwise to be refused. */
    if (!target.generation) target.index = 1;
    return (shoal_term){.component = as_given(relation), .target = target};
}

shoal_term shoal_sends(shoal_component message) {
    return shoal_writes(message);
}
