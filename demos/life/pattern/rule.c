#include "rule.h"

#include "text.h"

#include <ctype.h>
#include <string.h>

enum { NEIGHBOURS = 8, ALL_COUNTS = (1 << (NEIGHBOURS + 1)) - 1 };

/* The parsers below give null, or what is wrong with the rule. */
static const char not_two_state[] = "is not supported: only two-state B/S rules are, as in B3/S23";

static bool at_end(const char *at) {
    at += strspn(at, " ,;");
    return !*at || *at == '\n' || *at == '#';
}

static uint16_t take_counts(const char **at) {
    uint16_t counts = 0;
    for (; **at >= '0' && **at <= '0' + NEIGHBOURS; *at = life_skip_spaces(*at + 1))
        counts |= (uint16_t)(1U << (**at - '0'));
    return counts;
}

static bool take_separator(const char **at) {
    return life_take(at, "/") || life_take(at, "_");
}

/* B3/S23, S23/B3, B3S23, B3/23, 3/S23, B3 and, with no letters, survival first: 23/3. */
static bool take_halves(const char **at, life_rule *rule) {
    bool birth_first = life_take(at, "B");
    const bool lettered = birth_first || life_take(at, "S");
    const uint16_t first = take_counts(at);
    const bool separated = take_separator(at);
    if (!lettered) birth_first = toupper((unsigned char)**at) == 'S';
    life_take(at, birth_first ? "S" : "B");
    const uint16_t second = take_counts(at);
    *rule = birth_first ? (life_rule){first, second} : (life_rule){second, first};
    return lettered || separated;
}

/* Names the family of a rule that starts like B/S and goes on with `rest`. */
static const char *explain_rest(const char *rest) {
    const char letter = (char)tolower((unsigned char)*rest);
    const bool last = at_end(rest + 1) || rest[1] == ':';
    if (letter == '9') return "is not valid: a cell has at most 8 neighbours";
    if (last && (letter == 'v' || letter == 'h'))
        return "is not supported: only the eight-cell Moore neighbourhood is";
    if (isdigit((unsigned char)rest[-1]) && strchr("-cekainyqjrtwz", letter))
        return "is not supported: it is non-totalistic, and only neighbour counts are";
    return not_two_state;
}

static const char bad_grid[] = "has a bad grid size: write :T or :P, then WIDTH,HEIGHT";

/* Leaves `side` as it is if there is no number. A shift by whole turns moves nothing. */
static const char *take_side(const char **at, uint32_t *side) {
    if (isdigit((unsigned char)**at) && !life_take_number(at, side)) return bad_grid;
    if (!life_take(at, "+") && !life_take(at, "-")) return NULL;
    uint32_t shift = 0;
    if (!life_take_number(at, &shift)) return bad_grid;
    return (*side ? shift % *side : shift) ? "is not supported: the grid's edges are shifted"
                                           : NULL;
}

static const char *parse_bounds(const char *at, life_bounds *bounds) {
    if (at_end(at)) return NULL;
    if (life_take(&at, "K") || life_take(&at, "C") || life_take(&at, "S"))
        return "is not supported: the grid must be a torus (:T) or a plane (:P)";
    bounds->wrap = life_take(&at, "T");
    if (!bounds->wrap && !life_take(&at, "P")) return bad_grid;
    const char *fault = take_side(&at, &bounds->size.width);
    bounds->size.height = bounds->size.width;
    if (!fault && !at_end(at) && life_take(&at, ",")) fault = take_side(&at, &bounds->size.height);
    if (fault) return fault;
    if (!life_is_bounded(*bounds)) bounds->wrap = false;
    return at_end(at) ? NULL : bad_grid;
}

static const char *parse(const char *at, life_rule *rule, life_bounds *bounds) {
    *rule = LIFE_CONWAY;
    *bounds = (life_bounds){0};
    const bool conway = at_end(at) || *at == ':' || life_take(&at, "Life");
    if (!conway && !take_halves(&at, rule)) return not_two_state;
    if (life_take(&at, ":")) return parse_bounds(at, bounds);
    if (at_end(at)) return NULL;
    return conway ? not_two_state : explain_rest(at);
}

bool life_rule_parse(const char *text, life_rule *rule, life_bounds *bounds, life_error *error) {
    text = life_skip_spaces(text);
    const char *fault = parse(text, rule, bounds);
    return !fault || LIFE_FAIL(error, "rule '%.*s' %s", life_quote_length(text), text, fault);
}

static char *format_half(char *output, char letter, uint16_t counts) {
    *output++ = letter;
    for (int count = 0; count <= NEIGHBOURS; count++)
        if (counts >> count & 1) *output++ = (char)('0' + count);
    return output;
}

life_rule_name life_rule_format(life_rule rule) {
    life_rule_name name = {{0}};
    char *slash = format_half(name.text, 'B', rule.birth);
    *slash = '/';
    format_half(slash + 1, 'S', rule.survival);
    return name;
}

bool life_rule_alternates(life_rule rule) {
    return (rule.birth & 1) && !(rule.survival >> NEIGHBOURS & 1);
}

static uint16_t count_dead_instead(uint16_t counts) {
    uint16_t mirrored = 0;
    for (int count = 0; count <= NEIGHBOURS; count++)
        if (counts >> count & 1) mirrored |= (uint16_t)(1U << (NEIGHBOURS - count));
    return mirrored;
}

life_rule life_rule_for_generation(life_rule rule, bool odd_generation) {
    if (!(rule.birth & 1)) return rule;
    const bool alternates = life_rule_alternates(rule);
    const bool inverted_before = !alternates || odd_generation;
    const bool inverted_after = !alternates || !odd_generation;
    if (inverted_before)
        rule = (life_rule){count_dead_instead(rule.survival), count_dead_instead(rule.birth)};
    if (inverted_after) rule = (life_rule){rule.birth ^ ALL_COUNTS, rule.survival ^ ALL_COUNTS};
    return rule;
}
