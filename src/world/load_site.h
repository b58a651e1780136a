/* The site of a call that loads, whose descriptor may take the errors for itself. */
#ifndef SHOAL_WORLD_LOAD_SITE_H
#define SHOAL_WORLD_LOAD_SITE_H

#include "world/world.h"

typedef struct load_site {
    call_site site;
    error_sink own;
} load_site;

/* After success it needs load_site_end. */
static inline shoal_status load_site_begin(load_site *at, shoal_world *world, const char *call,
                                           const shoal_load_desc *desc) {
    at->site = *SITE_NAMED(world, call);
    TRY(check_given(&at->site, world != NULL, "the world"));
    TRY(check_given(&at->site, desc != NULL, "the descriptor"));
    if (!desc->on_error) return SHOAL_OK;
    at->own = (error_sink){0};
    TRY(check_memory(&at->site, error_sink_init(&at->own,
                                                &(shoal_world_desc){.on_error = desc->on_error,
                                                                    .error_context = desc->context},
                                                &world->memory)));
    at->site.sink = &at->own;
    return SHOAL_OK;
}

static inline shoal_status load_site_end(load_site *at, shoal_status status) {
    if (at->site.sink == &at->own) error_sink_destroy(&at->own);
    return status;
}

#endif
