/* The rules of declared access: which accessor a term allows, and why not. */
#ifndef SHOAL_QUERY_TERM_USE_H
#define SHOAL_QUERY_TERM_USE_H

#include "query/query.h"

/* Those before USE_READ_RESOURCE need a chunk. */
typedef enum term_use {
    USE_READ,
    USE_WRITE,
    USE_READ_SHARED,
    USE_READ_CHUNK,
    USE_WRITE_CHUNK,
    USE_READ_BUFFER,
    USE_WRITE_BUFFER,
    USE_HAS,
    USE_CHANGED,
    USE_ENABLED,
    USE_ENABLE,
    USE_GATHER_LINKS,
    USE_READ_RESOURCE,
    USE_WRITE_RESOURCE,
    USE_LOOKUP_READ,
    USE_LOOKUP_OPEN,
    USE_LOOKUP_WRITE,
    USE_LOOKUP_GATHER,
    USE_LOOKUP_READ_BUFFER,
    USE_LOOKUP_WRITE_BUFFER,
    USE_SEND,
    USE_LOOKUP_HAS,
    USE_LOOKUP_ENABLED,
    USE_LOOKUP_ENABLE,
    USE_GATHER_TARGETS,
    USE_LOOKUP_LINKS,
    USE_LOOKUP_LINKED,
    USE_COUNT
} term_use;

enum {
    USES_WITH_CHUNK = (1 << USE_COUNT) - 1,
    USES_WITHOUT_CHUNK = USES_WITH_CHUNK & ~((1 << USE_READ_RESOURCE) - 1)
};

/* The public function. */
INTERNAL const char *use_name(term_use use);
INTERNAL uint32_t term_grants(const query_term *term);

/* Reports why the term does not grant the use. */
INTERNAL shoal_status term_refuse(const call_site *site, const query_term *term, term_use use);

#endif
