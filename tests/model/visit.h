/* What a walk or a parallel run does with each batch: it checks all that the terms let it read,
 * and writes values and bits. What it writes follows from the entity, never from the order. */
#ifndef MODEL_VISIT_H
#define MODEL_VISIT_H

#include "model.h"

typedef struct visit {
    model *run;
    const model_query *query;
    uint32_t salt;
    uint32_t writing; /* a bit for each term whose write access is used */
} visit;

/* Needs query_collect first, and marks the rows visited. `context` is a visit. Of the reference it
 * writes only its own chunk's records, unless a resource or a lookup is written. */
void visit_batch(const shoal_batch *batch, void *context);

#endif
