/* The public builders of terms. */
#include "storage/type.h"

#include <shoal/message.h>

static shoal_term matched_as(shoal_term term, shoal_match match) {
    term.match = match;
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

shoal_term shoal_sends(shoal_component message) {
    return shoal_writes(message);
}
