/* What a sample world keeps of destroyed entities: retired ids and removed messages. A version 1
 * fixture holds these types, so never change one. */
#ifndef TESTS_FORMAT_DEPARTURES_H
#define TESTS_FORMAT_DEPARTURES_H

#include "sample.h"

typedef struct LostMark {
    shoal_entity entity;
    Mark value;
} LostMark;

typedef struct LostOpaque {
    shoal_entity entity;
    Opaque value;
} LostOpaque;

/* The removed messages of a described type, a type without fields and a tag. */
typedef struct Departures {
    shoal_component leader, opaque, frozen;
} Departures;

Departures departures_observe(const Sample *sample);

/* For an empty sample. Index 0 lives, 1 and 3 are retired, and 2 is free. */
void departures_populate(const Sample *sample);

#endif
