/* A growth check for each kind of object: many are made and ended, oldest and then newest first. */
#ifndef BENCH_SHOAL_LIVES_H
#define BENCH_SHOAL_LIVES_H

#include "shoal_adapter.h"

#include <shoal/render.h>
#include <shoal/stream.h>

typedef union Handle {
    shoal_entity entity;
    shoal_component component;
    shoal_system system;
    shoal_subscription subscription;
    shoal_checkpoint checkpoint;
    shoal_instance instance;
    shoal_blob blob;
    shoal_job job;
    void *pointer;
} Handle;

/* A world of its own, and the `count` objects in it. */
typedef struct Lives {
    shoal_world *world;
    uint32_t count;
    Handle *made;
    Handle *helpers; /* One for each object, for a kind's own use. */
    shoal_component position, group, link, hit, relation;
    shoal_entity root;
    shoal_query query;
    shoal_bytes saved;
    shoal_stream *stream;
    shoal_renderer *renderer;
} Lives;

typedef void LifeStep(Lives *lives, uint32_t i);

typedef struct Life {
    const char *name;
    LifeStep *make;
    LifeStep *end;            /* Null for what lasts as long as its world. */
    void (*prepare)(Lives *); /* Optional and untimed. */
} Life;

/* Ends with a null name. */
extern const Life lives_of_objects[];

#endif
