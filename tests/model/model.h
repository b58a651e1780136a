/* One run of the model test: random operations on a world, its twin and the reference.
 *
 * To add a feature, give its state a place in reference.h, write its operations in a file of their
 * own, list them in operations.c and compare the state in compare.c. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "reference.h"
#include "saving.h"
#include "subject.h"

typedef struct model_options {
    uint64_t seed;
    uint32_t steps, workers;
    bool starve;         /* makes the allocator and hooks fail during calls */
    uint32_t population; /* the most entities; by default it follows from the seed */
    bool sparse_audits;  /* for long runs */
} model_options;

enum { MIRRORS = 3 };

/* Unlike the reference, it does not go back with the world. */
typedef struct model_mirror {
    shoal_mirror handle; /* null until it is first polled */
    model_query query;
    replica copy;
} model_mirror;

/* One tracked type's messages, during a delivery. */
typedef struct inbox {
    unsigned char *records;
    uint32_t count, size;
} inbox;

typedef struct model_watch {
    shoal_watch handle; /* null while there is none */
    shoal_entity entity;
    type_index type;
    bool present, enabled; /* these and the digest are as its events tell */
    uint64_t digest;
    uint16_t key;  /* at the last comparison */
    bool was_told; /* since then */
} model_watch;

typedef struct model {
    model_options options;
    dice dice;
    uint32_t step, population_limit, queries_made;
    const char *operation;

    shoal_world_desc real_desc;
    subject real;
    subject twin; /* gets single-entity calls only, and no queries */
    reference state;
    history past;
    shoal_commands *buffer; /* of the real world; may be null */
    shoal_component note;   /* a message type of the real world; may be null */
    shoal_system tracking_group;
    inbox inboxes[TRACKED_TYPES];
    model_mirror mirrors[MIRRORS];
    model_watch watch;

    /* In a starved run: the allocations that the call under way is allowed, and the hash and the
     * owning values before. */
    struct {
        uint32_t allowed, refusals, hook_failures, owners;
        uint64_t hash;
        bool spoils; /* a hook is set to fail */
    } attempt;

    /* Kept between the parts of one operation. */
    bool twin_out_of_order; /* it got a query's targets in another order than the real world */
    uint32_t target_count;
    shoal_entity targets[MAX_POPULATION];
    uint32_t positions[MAX_POPULATION]; /* by record: one more than its place among the targets */
    bool marks[MAX_POPULATION];
    const model_query *watched;
    bool watcher_told; /* of any change; atomic */
} model;

typedef struct model_result {
    uint64_t hash;     /* of the world's hashes along the way */
    uint32_t refusals; /* calls that ran out of memory */
    uint32_t hook_failures;
} model_result;

model_result model_run(model_options options);

/* failure.c: if the process fails or crashes before the next call, says how to replay `run`. */
void failure_watch(const model *run);

_Noreturn void model_fail(const model *run, const char *file, int line, const char *condition,
                          const char *about);

/* `about` names the type concerned, or is null. */
#define EXPECT_OF(run, about, condition) \
    ((condition) ? (void)0 : model_fail(run, __FILE__, __LINE__, #condition, about))
#define EXPECT(run, condition) EXPECT_OF(run, NULL, condition)

/* Makes a call on the real world, which must give and report `expected`. In a starved run it is
 * repeated with ever more allocations allowed, now and then with a hook that fails, and each
 * refusal must have changed nothing. */
#define ATTEMPT(run, expected, call)                \
    do attempt_begin(run), attempt_spoil_hook(run); \
    while (attempt_was_refused(run, call, expected))

void attempt_begin(model *run);
void attempt_spoil_hook(model *run);
bool attempt_was_refused(model *run, shoal_status status, shoal_status expected);

/* For a call that may do part of its work: whether it ran out of memory and is to be repeated. */
bool attempt_fell_short(model *run, shoal_status status);

/* The status behind the result of a call that returns a handle. */
shoal_status attempt_status(const model *run, bool succeeded);

/* compare.c: the real world and its twin against the reference. */
void compare_entity(model *run, shoal_entity handle);
void compare_everything(model *run);

/* choices.c */
record *random_record(model *run); /* null in an empty world */
shoal_entity random_dead(model *run);
shoal_entity random_entity(model *run); /* now and then a dead one */
model_query *random_query(model *run);
shoal_entity random_parent(model *run); /* mostly one that has children */
shoal_entity random_relative(model *run, shoal_entity handle);

/* The key's value, in `storage`. The default comes with data or without. */
shoal_value model_value(model *run, type_index type, uint16_t key, value_bytes *storage);

/* creation.c: mostly the types and shared values of a living entity, so that chunks fill up. */
void choose_cells(model *run, cell *cells);

/* Creates an entity in the twin and the reference. */
shoal_entity create_in_twin(model *run, const cell *cells, bool has_node);

/* Adds a link to a living entity of the twin and the reference. */
void link_in_twin(model *run, shoal_entity handle, link_kind kind, shoal_entity target);

/* upkeep.c: destroys those that still live, in this order, in the twin and the reference. */
void destroy_in_twin(model *run, const shoal_entity *handles, uint32_t count);

/* As query_collect, for a query that has no handle. */
void query_collect_once(model *run, const model_query *query);

/* As query_collect, for all entities. */
void collect_everybody(model *run);

/* buffers.c: turns one key's items into another's through the calls that change a buffer's size.
 * Any thread. */
void buffer_rewrite(model *run, shoal_buffer *buffer, type_index type, uint16_t from, uint16_t to);

/* values.c: in the real world and the reference. */
void set_resource(model *run, type_index type, uint16_t key);

/* blobs.c */
void blobs_compare(model *run);
void blobs_trim(model *run);

/* A bit for each blob that values refer to, whether or not it is stored. */
typedef uint32_t blob_set;
blob_set record_blobs(const record *entity);
blob_set blobs_named(const reference *state);

/* Stores those of `named` that were stored when `saved` was. */
void blobs_load(reference *state, const reference *saved, blob_set named);

/* owning.c: now and then an owning type's value is given away. Ask anew for each call, since one
 * that fails drops its gifts. The choice follows from the step and `salt`. Any thread. */
shoal_value offer_value(model *run, subject *side, shoal_value value, uint32_t salt,
                        owned_value *room);

typedef struct spawn_offer {
    shoal_spawn_desc desc;
    owned_value value;
} spawn_offer;

/* For the real world. It writes to the arrays that it gives. */
const shoal_spawn_desc *offer_spawn(model *run, const shoal_spawn_desc *desc, uint32_t salt,
                                    spawn_offer *room);

/* Counts the values that live. No command or prepared scene may hold any. */
void owning_compare(model *run);

/* replica.c */
typedef struct change_layout {
    uint32_t size, before, value_size;
} change_layout;

change_layout change_layout_of(type_index type);
bool type_is_hashed(type_index type);

/* The records must be all that differs between `copy` and the first term of the query's entities,
 * in the documented order. Brings `copy` up to date. */
void replica_follow(model *run, replica *copy, const model_query *query, const void *records,
                    uint32_t count);
blob_set replica_blobs(const replica *copy, type_index type);

/* tracking.c */
void tracking_choose(model *run);
void tracking_install(model *run); /* in a new real world */

/* watch.c */
void watch_compare(model *run);

/* observers.c: delivers the added and removed messages that wait, and compares them. */
void observers_compare(model *run);
void observers_resubscribe(model *run); /* after both worlds have been replaced */
void deliver_messages(model *run, const subject *side);

/* walks.c: in the real world, named after the operation unless it has a name. */
shoal_system system_create(model *run, shoal_system_desc desc, shoal_status expected);

/* A system that numbers the query's rows, in parallel if it may. It has no callback yet. */
shoal_system_desc row_system(model *run, const model_query *query, value_bytes *storage);
uint32_t matching_rows(const shoal_batch *batch);

/* chunks.c: what depends on where rows lie, which the reference learns from the world. */
shoal_chunk_info record_chunk(model *run, const record *entity);
record *chunk_member(model *run, const shoal_chunk_info *chunk, uint32_t row);

/* Gives the value to all in the entity's chunk. `unaware` have yet to see the write. */
void chunk_write(model *run, const record *entity, uint16_t key, query_set unaware);

/* How an entity came to its chunk, which decides the chunk's value. */
typedef enum arrival {
    ARRIVAL_NONE,       /* it did not move */
    ARRIVAL_WITH_VALUE, /* a chunk that it opens has its old chunk's value */
    ARRIVAL_FRESH,      /* a chunk that it opens has the default */
    ARRIVAL_EITHER      /* its shared value changed in bulk, perhaps with its whole chunk */
} arrival;

/* Checks and adopts the chunk values of entities that moved. `arrivals` is by record. */
void chunks_settle(model *run, const uint8_t *arrivals);

/* matches.c: checks the rows that a walk would give, without using up changes, and leaves them in
 * `targets` and `positions`. */
void query_collect(model *run, const model_query *query);

/* watchers.c: a query with change filters has a system with the same terms, which only reads, and
 * runs right after each full walk. So the reference knows what that must see too. */
void watcher_install(model *run, const model_query *query);
void watcher_remove(model *run, const model_query *query);
void watcher_run(model *run, const model_query *query);

/* queries.c: fills an empty slot. */
void query_invent(model *run, uint32_t slot);

/* One that only says which entities count. It has no handle. */
model_query query_invent_for_mirror(model *run);

/* In a new real world, in the order in which they were made. */
void queries_recreate(model *run);

/* `storage` has room for QUERY_FILTERS values. */
shoal_query_desc query_describe(model *run, const model_query *query, value_bytes *storage);

#endif
