/* The parser of run-length encoded patterns. */
#include "formats.h"

#include <ctype.h>
#include <string.h>

static bool take_key(const char **at, const char *key) {
    const char *after = *at;
    if (!life_take(&after, key) || !life_take(&after, "=")) return false;
    *at = after;
    return true;
}

/* Zero if no number is there. One that is out of range is cut to a place off every board. */
static int64_t take_coordinate(const char **at) {
    const bool negative = life_take(at, "-");
    if (!negative) life_take(at, "+");
    int64_t distance = 0;
    for (; isdigit((unsigned char)**at); ++*at)
        if (distance <= LIFE_MAX_NUMBER) distance = distance * 10 + (**at - '0');
    return negative ? -distance : distance;
}

/* Unlike a header's keys, these are told apart by letter case, as Golly does. */
static bool take_extension_key(const char **at, const char *key) {
    return (*at)[-1] == ' ' && strncmp(*at, key, strlen(key)) == 0 && take_key(at, key);
}

bool life_rle_is_extension(const char *at) {
    return strncmp(at, "#CXRLE", strlen("#CXRLE")) == 0;
}

/* "#CXRLE Pos=-3,7 Gen=12". A generation can have any number of digits, and only its last one
 * matters. */
void life_rle_read_extension(const char *at, life_pattern *pattern) {
    for (at++; *at && *at != '\n';) {
        if (take_extension_key(&at, "Pos")) {
            pattern->has_position = true;
            pattern->position.x = take_coordinate(&at);
            if (life_take(&at, ",")) pattern->position.y = take_coordinate(&at);
        } else if (take_extension_key(&at, "Gen")) {
            for (; isdigit((unsigned char)*at); at++) pattern->odd_generation = (*at - '0') % 2;
        } else {
            at++;
        }
    }
}

bool life_rle_read_comment(const char *at, life_pattern *pattern, life_error *error) {
    /* Letter case matters here: "#R" gives coordinates. */
    return strncmp(at, "#r ", 3) != 0 ||
           life_rule_parse(at + 3, &pattern->rule, &pattern->bounds, error);
}

bool life_rle_is_header(const char *at) {
    return take_key(&at, "x") || take_key(&at, "y") || take_key(&at, "rule");
}

bool life_rle_read_header(life_line line, life_pattern *pattern, life_error *error) {
    const char *first = life_skip_spaces(line.start);
    pattern->header_is_partial |= !take_key(&first, "x");
    for (const char *at = line.start;;) {
        at += strspn(at, " ,;");
        if (!*at || *at == '\n' || *at == '#') return true;
        if (take_key(&at, "rule"))
            return life_rule_parse(at, &pattern->rule, &pattern->bounds, error);
        if (take_key(&at, "x") && life_take_number(&at, &pattern->declared.width)) continue;
        if (take_key(&at, "y") && life_take_number(&at, &pattern->declared.height)) continue;
        return LIFE_FAIL(error,
                         "line %zu: the header '%.*s' is not 'x = WIDTH, y = HEIGHT, rule = RULE' "
                         "with sizes from 0 to %d",
                         line.number, life_quote_length(line.start), line.start, LIFE_MAX_NUMBER);
    }
}

typedef struct decoder {
    life_canvas *canvas;
    life_point next; /* the cell that the next run starts at */
    int64_t count;   /* zero, also if written, stands for one */
    bool count_closed, ended;
    bool saw_state_a, saw_capital_b;
} decoder;

/* The functions below give null, or what is wrong at this place. */
static const char too_far[] = "the pattern runs past the limit of 2000000000 cells a side";

static const char *decode_digit(decoder *state, char digit) {
    if (state->count_closed) return "two run counts in a row";
    state->count = state->count * 10 + (digit - '0');
    return state->count > LIFE_MAX_NUMBER ? too_far : NULL;
}

/* An x or a y is a live cell too, but before a capital it names a state past the 24th. */
static bool is_two_state_symbol(const char *at) {
    if (*at == 'x' || *at == 'y') return at[1] < 'A' || at[1] > 'X';
    return strchr("bB.oOA$", *at) != NULL;
}

static const char *decode_run(decoder *state, const char *at) {
    const char symbol = *at;
    const int64_t length = state->count ? state->count : 1;
    const life_point start = state->next;
    state->count = 0;
    state->count_closed = false;
    /* Beside 'A', a 'B' is a third state and not a dead cell in capitals. */
    state->saw_state_a |= symbol == 'A';
    state->saw_capital_b |= symbol == 'B';
    if (!is_two_state_symbol(at) || (state->saw_state_a && state->saw_capital_b))
        return "expected b (dead), o (alive), $ or ! in a two-state pattern";
    state->next =
        symbol == '$' ? (life_point){0, start.y + length} : (life_point){start.x + length, start.y};
    if (state->next.x > LIFE_MAX_NUMBER || state->next.y > LIFE_MAX_NUMBER) return too_far;
    if (!strchr("bB.$", symbol)) life_canvas_add_run(state->canvas, start, length);
    return NULL;
}

static const char *decode(decoder *state, const char *at) {
    if (isdigit((unsigned char)*at)) return decode_digit(state, *at);
    if (*at == '!')
        state->ended = true;
    else if (*at != ' ')
        return decode_run(state, at);
    /* Blanks at the end of a line do not close a count: wrapping can split one anywhere. */
    else if (at[1] != ' ' && at[1] != '\n')
        state->count_closed = state->count != 0;
    return NULL;
}

bool life_rle_read_cells(life_line first, life_size declared, life_canvas *canvas,
                         life_error *error) {
    decoder state = {.canvas = canvas};
    for (life_line line = first; *line.start && !state.ended; line = life_next_line(line)) {
        const char *at = life_skip_spaces(line.start);
        for (; *at && *at != '\n' && *at != '#' && !state.ended; at++) {
            const char *fault = decode(&state, at);
            if (fault)
                return LIFE_FAIL(error, "line %zu, column %td, at '%.*s': %s", line.number,
                                 at - line.start + 1, life_quote_length(at), at, fault);
        }
    }
    /* The '!' is optional, so its absence alone proves nothing. */
    const int64_t rows = state.next.y + (state.next.x > 0);
    if (!state.ended && (state.count || rows < declared.height))
        return LIFE_FAIL(error, "the file is cut short: it stops in row %lld with no '!'",
                         (long long)state.next.y + 1);
    return true;
}
