/* What the system keeps outside the world. None of it bears on results. */
#ifndef SHOAL_TRANSFORM_STATE_H
#define SHOAL_TRANSFORM_STATE_H

#include <shoal/hierarchy.h>
#include <shoal/module.h>
#include <shoal/transform.h>
#include <shoal/world.h>

/* The system's lookups, which come first in its query. */
enum { NODE, POSITION, ROTATION, SCALE, MATRIX, MANUAL, LOOKUP_COUNT };
enum { QUERY_CHANGED, QUERY_ALL };

#define LIST(Item)              \
    struct {                    \
        Item *items;            \
        size_t count, capacity; \
    }

/* False without memory. New room is zero. */
#define LIST_RESERVE(world, list, wanted)                                    \
    ((wanted) <= (list)->capacity ||                                         \
     shoal_transform_grow_(world, &(list)->items, &(list)->capacity, wanted, \
                           sizeof *(list)->items))
#define LIST_FREE(world, list) \
    shoal_module_free(world, (list)->items, (list)->capacity * sizeof *(list)->items)

bool shoal_transform_grow_(shoal_world *world, void *items, size_t *capacity, size_t wanted,
                           size_t size);

/* A chunk's columns. An absent position, rotation or scale is one neutral value, with mask 0. */
typedef struct chunk_view {
    uint64_t key; /* The run, and the chunk's id. */
    const shoal_entity *entities;
    const shoal_node *nodes;
    const shoal_position *positions;
    const shoal_rotation *rotations;
    const shoal_scale *scales;
    uint32_t count, position_mask, rotation_mask, scale_mask;
    bool computed; /* The module writes its matrices. */
    const shoal_matrix *matrices;
    shoal_matrix *written; /* Null until needed, since taking it marks the chunk as changed. */
} chunk_view;

typedef LIST(shoal_entity) entity_list;

enum { VIEWS = 128 };

typedef struct worker_state {
    _Alignas(64) chunk_view views[VIEWS]; /* By the low bits of a chunk's id. */
    entity_list put_off;                  /* Entities whose children are left for the next round. */
    bool out_of_memory;
} worker_state;

typedef struct transform_state {
    shoal_world *world;
    uint64_t run;                 /* Counts in the upper half. */
    bool behind;                  /* The last run lacked memory, so the next does everything. */
    LIST(shoal_location) changed; /* Of each chunk's first row. */
    LIST(bool) is_changed;        /* By chunk id; all false between runs. */
    entity_list parents;          /* This round's. */
    uint32_t worker_count;
    worker_state workers[];
} transform_state;

/* The system. */
void shoal_transform_update_(const shoal_batch *batch, void *context);

/* Its jobs: over `changed`, and over `parents`. */
void shoal_transform_chunks_(const shoal_batch *batch, void *context);
void shoal_transform_parents_(const shoal_batch *batch, void *context);

#endif
