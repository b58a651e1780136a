#include "options.h"

#include "pattern/text.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GENERATIONS = 1000, DEFAULT_TILE = 16 };
enum { HEADLESS = 1, SIZE, WRAP, GENERATIONS, TILE, WORKERS, OUT };

/* Numbers come as strings because popt would read 010 as eight. */
static const struct poptOption table[] = {
    {"headless", 0, POPT_ARG_NONE, NULL, HEADLESS, "draw nothing, and run at full speed", NULL},
    {"size", 0, POPT_ARG_STRING, NULL, SIZE,
     "board size (default: the file's grid, else at least 256x256)", "WxH"},
    {"wrap", 0, POPT_ARG_NONE, NULL, WRAP, "join opposite edges (default: a dead border)", NULL},
    {"generations", 0, POPT_ARG_STRING, NULL, GENERATIONS, "how far to run (default: 1000)", "N"},
    {"tile", 0, POPT_ARG_STRING, NULL, TILE, "cells along a tile's side (default: 16)", "K"},
    {"workers", 0, POPT_ARG_STRING, NULL, WORKERS, "threads (default: one for each core)", "N"},
    {"out", 0, POPT_ARG_STRING, NULL, OUT, "save the last generation", "FILE.rle"},
    POPT_AUTOHELP POPT_TABLEEND};

static bool parse_number(const char *name, const char *text, uint32_t least, uint32_t most,
                         uint32_t *number, life_error *error) {
    const char *at = life_skip_spaces(text);
    if (life_take_number(&at, number) && !*at && *number >= least && *number <= most) return true;
    return LIFE_FAIL(error, "%s takes a whole number from %u to %u, not '%s'", name, least, most,
                     text);
}

static bool parse_size(const char *text, life_size *size, life_error *error) {
    const char *at = life_skip_spaces(text);
    if (life_take_number(&at, &size->width) &&
        (life_take(&at, "x") || life_take(&at, "\xC3\x97")) &&
        life_take_number(&at, &size->height) && !*at && life_area(*size) &&
        life_area(*size) <= LIFE_MAX_CELLS)
        return true;
    return LIFE_FAIL(error,
                     "--size takes WIDTHxHEIGHT, from 1x1 up to the limit of %d cells (4096x4096), "
                     "not '%s'",
                     LIFE_MAX_CELLS, text);
}

static bool keep(char **slot, const char *text, life_error *error) {
    free(*slot);
    *slot = strdup(text);
    return *slot || LIFE_FAIL(error, "out of memory");
}

static bool apply(life_options *options, int option, const char *value, life_error *error) {
    switch (option) {
    case HEADLESS: options->headless = true; return true;
    case WRAP: options->bounds.wrap = true; return true;
    case SIZE: return parse_size(value, &options->bounds.size, error);
    case GENERATIONS:
        return parse_number("--generations", value, 0, LIFE_MAX_NUMBER, &options->generations,
                            error);
    case TILE: return parse_number("--tile", value, 1, LIFE_MAX_TILE, &options->board.tile, error);
    case WORKERS:
        return parse_number("--workers", value, 1, LIFE_MAX_WORKERS, &options->board.workers,
                            error);
    default: return keep(&options->out, value, error);
    }
}

static bool parse(life_options *options, poptContext context, life_error *error) {
    int option = 0;
    while ((option = poptGetNextOpt(context)) > 0) {
        char *value = poptGetOptArg(context);
        const bool applied = apply(options, option, value, error);
        free(value);
        if (!applied) return false;
    }
    if (option < -1)
        return LIFE_FAIL(error, "%s: %s; see --help",
                         poptBadOption(context, POPT_BADOPTION_NOALIAS), poptStrerror(option));
    const char *file = poptGetArg(context);
    if (!file) return LIFE_FAIL(error, "name a pattern file (.rle or .cells); see --help");
    if (poptPeekArg(context))
        return LIFE_FAIL(error, "expected one pattern file, but got '%s' and '%s'", file,
                         poptPeekArg(context));
    return keep(&options->file, file, error);
}

bool life_options_parse(life_options *options, int count, const char **arguments,
                        life_error *error) {
    *options = (life_options){.generations = DEFAULT_GENERATIONS, .board.tile = DEFAULT_TILE};
    poptContext context = poptGetContext("shoal-life", count, arguments, table, 0);
    if (!context) return LIFE_FAIL(error, "out of memory");
    poptSetOtherOptionHelp(context, "FILE [OPTION...]");
    const bool parsed = parse(options, context, error);
    poptFreeContext(context);
    if (!parsed) life_options_destroy(options);
    return parsed;
}

void life_options_destroy(life_options *options) {
    free(options->file);
    free(options->out);
    *options = (life_options){0};
}
