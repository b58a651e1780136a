/* A world with the model's types, and a watch on its shared values' hooks. */
#ifndef MODEL_SUBJECT_H
#define MODEL_SUBJECT_H

#include "reference.h"
#include "support/fixture.h"

/* The shared values of one type that are retained. */
typedef struct holdings {
    type_index type;
    const void *values[SHARED_KEYS];
    uint32_t wrong_calls; /* a second retain or release, or a value that is damaged or has moved */
} holdings;

/* What a subscriber to one type's added or removed messages has heard since the last comparison. */
typedef struct observer {
    bool listening;
    type_index type;
    uint32_t size, value_offset; /* of a message; the offset is 0 if its value is not looked at */
    uint64_t sum, in_order;
} observer;

typedef struct subject {
    Fixture fixture;
    shoal_world *world;
    shoal_component components[TYPE_COUNT], links[LINK_KINDS];
    holdings held[TYPE_COUNT];
    owners owned;
    observer observers[TYPE_COUNT][TURNOVERS];
} subject;

void subject_open(subject *side, shoal_world_desc desc);

/* Fails the test on a leak, or on a value that was not released or dropped exactly once. */
void subject_close(subject *side);

/* A value, or the items of a buffer. */
const void *subject_value(const subject *side, shoal_entity handle, type_index type,
                          uint32_t *count);

#endif
