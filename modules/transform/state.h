/* What the system keeps outside the world. None of it bears on results. */
#ifndef SHOAL_TRANSFORM_STATE_H
#define SHOAL_TRANSFORM_STATE_H

#include <shoal/hierarchy.h>
#include <shoal/module.h>
#include <shoal/transform.h>
#include <shoal/world.h>

/* The system's lookups, which come first in its query. */
enum { NODE, POSITION, ROTATION, SCALE, MATRIX, MANUAL, LOOKUP_COUNT };
/* The terms that follow them, whose changes it watches. */
enum { OWN_NODE = LOOKUP_COUNT, OWN_MATRIX, OWN_POSITION, OWN_ROTATION, OWN_SCALE };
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

typedef struct changed_chunk {
    shoal_location at; /* Of its first row. */
    bool matrices_changed;
} changed_chunk;

typedef struct known_ancestor {
    uint64_t key; /* The run, and the entity's index. */
    bool settled;
} known_ancestor;

enum { VIEWS = 128, KNOWN_ANCESTORS = 256 };

typedef struct worker_state {
    _Alignas(64) chunk_view views[VIEWS];      /* By the low bits of a chunk's id. */
    known_ancestor ancestors[KNOWN_ANCESTORS]; /* By the low bits of an entity's index. */
    /* What it found in this job: wrong matrices, or parents that are left for the next round. */
    entity_list noted;
    bool out_of_memory;
} worker_state;

typedef struct transform_state {
    shoal_world *world;
    uint64_t run; /* Counts in the upper half. */
    bool behind;  /* The last run lacked memory, so the next does everything. */
    LIST(changed_chunk) changed;
    entity_list wrong; /* Entities whose matrices sifting found wrong, each once. */
    /* What is to be placed: by chunk id, and by entity index. All false between runs. */
    LIST(bool) is_whole, is_wrong;
    entity_list parents; /* This round's. */
    uint32_t worker_count;
    worker_state workers[];
} transform_state;

static inline void worker_note(shoal_world *world, worker_state *worker, shoal_entity entity) {
    if (LIST_RESERVE(world, &worker->noted, worker->noted.count + 1)) {
        worker->noted.items[worker->noted.count++] = entity;
    } else {
        worker->out_of_memory = true;
    }
}

/* The system. */
void shoal_transform_update_(const shoal_batch *batch, void *context);

/* Its jobs, in order: two over `changed`, one over `wrong`, and rounds over `parents`. */
void shoal_transform_sift_(const shoal_batch *batch, void *context);
void shoal_transform_chunks_(const shoal_batch *batch, void *context);
void shoal_transform_wrong_(const shoal_batch *batch, void *context);
void shoal_transform_parents_(const shoal_batch *batch, void *context);

#endif
