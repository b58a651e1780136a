/* What the world should hold, in the plainest form. It has no pointers: assignment copies it. */
#ifndef MODEL_REFERENCE_H
#define MODEL_REFERENCE_H

#include "types.h"

enum {
    MAX_POPULATION = 5000,
    MAX_INDEX = 1 << 15,
    GRAVES = 64,
    QUERY_SLOTS = 8,
    QUERY_TERMS = 6,
    QUERY_FILTERS = 2,
    TRACKED_TYPES = 3
};

/* A bit for each query slot. */
typedef uint8_t query_set;
enum { ALL_QUERIES = (1 << QUERY_SLOTS) - 1 };

/* One component of one entity, or a resource. An entity has a copy of its chunk's value. */
typedef struct cell {
    uint16_t key;
    bool present, disabled;
    query_set pending; /* those that have yet to see a write */
} cell;

typedef struct link_cell {
    bool present;
    shoal_entity target;
} link_cell;

typedef struct record {
    shoal_entity handle;
    query_set reordered; /* those that have yet to see that its chunk gained or lost rows */
    query_set missing;   /* those that it has been outside of, at or since their last full walk */
    cell cells[TYPE_COUNT];
    link_cell links[LINK_KINDS];
    uint64_t instance; /* of a scene; 0 for none */
    bool has_node;
    shoal_entity parent, first_child, next_sibling;
} record;

typedef struct model_term {
    type_index type;
    shoal_match match;
    bool writes, changed;
    bool alternative; /* it is one of the terms of which any must hold */
} model_term;

typedef struct model_filter {
    type_index type;
    uint16_t key;
} model_filter;

typedef struct model_query {
    shoal_query handle;
    uint32_t serial; /* in order of creation */
    uint32_t term_count, filter_count;
    model_term terms[QUERY_TERMS];
    model_filter filters[QUERY_FILTERS];
    type_index group_by;
    bool order_changed, whole_chunks, first_rows, sees_restores;
    query_set bit;
} model_query;

typedef enum turnover { GAINED, LOST, TURNOVERS } turnover;

typedef struct blob_state {
    bool stored;
    uint32_t holds; /* by the user */
} blob_state;

/* An entity's value as records of changes last told it. */
typedef struct reported {
    shoal_entity handle;
    uint16_t key;
    uint64_t hash; /* of a buffer or an owning type */
} reported;

typedef struct replica {
    uint32_t count;
    reported entities[MAX_POPULATION];
} replica;

typedef struct reference {
    /* The living are records [0, count), in no order. */
    uint32_t count;
    record records[MAX_POPULATION];
    /* By index: one more than its record's place, and than the last generation that it had. */
    uint16_t places[MAX_INDEX];
    uint32_t generations[MAX_INDEX];
    /* The latest to die. */
    uint32_t deaths;
    shoal_entity graves[GRAVES];
    cell resources[TYPE_COUNT];
    model_query queries[QUERY_SLOTS];
    /* Those for which a type may have changed anywhere, or rows may have moved. */
    query_set touched[TYPE_COUNT], restructured;
    query_set flipped[TYPE_COUNT]; /* those for which a bit of the type may have flipped */
    blob_state blobs[BLOBS];
    /* For each type, a sum over the entities that gained and lost it since the last delivery. */
    uint64_t turnovers[TYPE_COUNT][TURNOVERS];
    /* What changed messages have told. It goes back with the world. */
    type_index tracked_types[TRACKED_TYPES];
    replica delivered[TRACKED_TYPES];
} reference;

/* As assignment, without the records that are not in use. */
void reference_copy(reference *to, const reference *from);

/* Null if the entity is dead. */
record *reference_find(reference *state, shoal_entity handle);

/* Null if the handle is null, in use or has been used. */
record *reference_create(reference *state, shoal_entity handle, const cell *cells);

/* With its descendants. Moves other records into their places. */
void reference_destroy(reference *state, record *entity);

/* Notes that the entity has just gained the type, or is about to lose it. */
void reference_announce(reference *state, const record *entity, type_index type, turnover which);

/* What one message adds to the sum. `value` is the departing one, or null. */
uint64_t turnover_digest(type_index type, shoal_entity handle, const void *value);

/* family.c. A null parent makes a root. */
void reference_set_parent(reference *state, record *child, record *parent);
bool reference_descends(reference *state, shoal_entity handle, shoal_entity ancestor);

/* Lists each before its children, and returns their number: 0 if the root is dead. */
uint32_t reference_subtree(reference *state, shoal_entity root, shoal_entity *members);

bool cell_enabled(const cell *component);

/* The query's term that is not a lookup, or null. */
const model_term *query_term(const model_query *query, type_index type);

/* By terms, bits and shared filters; change filters aside. */
bool query_matches(const model_query *query, const record *entity);

bool query_filters_changes(const model_query *query);
bool query_has_rows(const model_query *query); /* it names an entity's type */
bool query_would_race(const model_query *query);

/* Whether a new system with these terms gets the same batches. It sees everything as changed, and
 * runs at no chunk unless it names an entity's type. */
bool query_suits_system(const model_query *query);

/* changes.c. Call it before the entity changes, so that leaving a query and coming back counts as
 * entering. */
void reference_note_absences(reference *state, record *entity);

/* The same for one query and all entities, after a full walk or before its filters change. */
void query_note_absences(reference *state, const model_query *query);

void reference_write_resource(reference *state, type_index type, uint16_t key);

/* Change filters work by chunk, so the reference gives two bounds: whether they must pass the
 * entity, and whether they may pass anything at all. Without such filters both are true. */
bool query_must_pass(const reference *state, const model_query *query, const record *entity);
bool query_may_pass(const reference *state, const model_query *query);

/* Makes all changes pending for the query, or none. */
void query_set_pending(reference *state, const model_query *query, bool pending);

#endif
