/* A world with the model's types, and a watch on its shared values' hooks. */
#ifndef MODEL_SUBJECT_H
#define MODEL_SUBJECT_H

#include "support/fixture.h"
#include "types.h"

/* The shared values of one type that are retained. */
typedef struct holdings {
    type_index type;
    const void *values[SHARED_KEYS];
    uint32_t wrong_calls; /* a second retain or release, or a value that is damaged or has moved */
} holdings;

typedef struct subject {
    Fixture fixture;
    shoal_world *world;
    shoal_component components[TYPE_COUNT], links[LINK_KINDS];
    holdings held[TYPE_COUNT];
} subject;

void subject_open(subject *side, shoal_world_desc desc);

/* Fails the test on a leak, or on a shared value that was not released. */
void subject_close(subject *side);

#endif
