/* One run of the determinism test: a world and random systems, all of which follow from a seed.
 *
 * Each system folds all that it can read into a digest, and all that it does follows from that, so
 * one read out of order changes every later hash.
 *
 * To add a feature: its types go in types.c, what systems declare in cast.c, what they do with a
 * term in terms.c, its commands in the table of orders.c, and calls between frames
 * in the table of interludes.c. A way of running that must change nothing is a field
 * of `setup`. What shows that the feature was reached is an `event`. */
#ifndef DETERMINISM_SCENE_H
#define DETERMINISM_SCENE_H

#include "model/random.h"
#include "support/fixture.h"

typedef enum type_index {
    TYPE_CORE, /* Every entity keeps this and the next, so that setting them cannot fail. */
    TYPE_AWAKE,
    TYPE_FIRST_OPTIONAL,
    TYPE_HEAT = TYPE_FIRST_OPTIONAL,
    TYPE_MASS,
    TYPE_WIDE,
    TYPE_LINK,
    TYPE_TRAIL,
    TYPE_MEMO, /* It owns a word on the heap. */
    TYPE_CHARGE,
    TYPE_LIT,
    TYPE_RED,
    TYPE_BLUE,
    TYPE_TEAM,
    TYPE_TILE,
    TYPE_FIRST_RESOURCE,
    TYPE_SCORE = TYPE_FIRST_RESOURCE,
    TYPE_LEDGER,
    TYPE_OUTSIDE,
    TYPE_OPTIONS, /* Outside checkpoints, so only the host writes it, and only in the present. */
    TYPE_COUNT
} type_index;

/* The message types. The last three tell of components that come, go and change. */
typedef enum channel {
    CHANNEL_NONE,
    CHANNEL_PING,
    CHANNEL_PONG,
    CHANNEL_FAR, /* This and the next belong to a second messenger. */
    CHANNEL_GAINED,
    CHANNEL_LOST,
    CHANNEL_CHANGED,
    CHANNEL_COUNT
} channel;

/* Each message is a prefix of this, or is a change that is read as one. */
typedef struct note {
    shoal_entity subject;
    uint64_t word;
    uint64_t hops; /* How many handlers have passed it on. */
} note;

enum {
    FRAMES = 8,
    MAX_SYSTEMS = 22,
    MAX_HANDLERS = 6,
    MAX_ACTORS = MAX_SYSTEMS + MAX_HANDLERS,
    MAX_GROUPS = 8,
    MAX_SCHEDULED = MAX_ACTORS + MAX_GROUPS + 3, /* With the frame and the messengers. */
    MAX_QUERIES = 3,
    MAX_TERMS = 8,
    TEAMS = 3,
    KNOWN = 128,
    ANCHORS = 8,
    ROSTER = 256,
    LEDGER_SLOTS = 1024
};

/* Each type with a value is a prefix of this, the ledger aside. */
typedef struct payload {
    uint64_t word;
    union {
        shoal_entity target;
        uint64_t *boxed; /* Of a memo. May be null. */
    };
    uint64_t ballast[22];
} payload;

extern const shoal_component_desc types[TYPE_COUNT];

/* How the world is brought back to its present, every few frames. */
typedef enum detour {
    DETOUR_NONE,
    DETOUR_CHECKPOINT, /* This and the next come after frames that go another way. */
    DETOUR_SNAPSHOT,
    DETOUR_FRESH_WORLD,
    DETOURS
} detour;

/* How the frames are run. None of it may change their result. */
typedef struct setup {
    uint32_t workers;
    HostKind host;
    bool no_fusion, checks, profiled, watched;
    /* The plainest way: no system is parallel, and one that cannot tell is never skipped as idle.
     */
    bool all_serial;
    detour detour;
} setup;

typedef enum event {
    EVENT_ROW,
    EVENT_FILTERED_ROW,
    EVENT_REVIVED_ROW, /* Its required type was disabled everywhere when the frame began. */
    EVENT_FLIP,
    EVENT_LOOKUP,
    EVENT_CHUNK_WRITE,
    EVENT_DISJOINT_WRITE,
    EVENT_FURTHER_WALK,
    EVENT_JOB_LEFT_RUNNING,
    EVENT_EXCLUSIVE_RUN,
    EVENT_STOP,
    EVENT_PLACEHOLDER,
    EVENT_COMMAND_PLAYED,
    EVENT_COMMAND_SKIPPED,
    EVENT_FUSED_SYSTEM,
    EVENT_SHARED_BATCH, /* On another thread than the world's. */
    EVENT_PARALLEL_BUFFER_GROWTH,
    EVENT_SET_PARENT,
    EVENT_INSTANTIATE,
    EVENT_PARALLEL_SEND,
    EVENT_JOB_SEND,
    EVENT_SERIAL_HANDLING,
    EVENT_PARALLEL_HANDLING,
    EVENT_EXCLUSIVE_HANDLING,
    EVENT_SINGLE_HANDLING,
    EVENT_RELAY_HANDLED,
    EVENT_HANDLER_COMMAND,
    EVENT_SECOND_MESSENGER,
    EVENT_OBSERVATION,
    EVENT_SUBSCRIBER,
    EVENT_RESTORE,
    EVENT_LOAD,
    EVENT_FRESH_WORLD,
    EVENT_SYSTEM_SWITCHED_IN_FRAME,
    EVENT_GROUP_SWITCHED_IN_FRAME,
    EVENT_HOST_SWITCH_KEPT,
    EVENT_WATCHED_OPTIONS,
    EVENT_SCATTERED_FLIP,
    EVENT_SCATTERED_WRITE,
    EVENT_PARALLEL_GIFT,
    EVENT_CHANGE_HANDLED,
    EVENT_WATCH_REPORT,
    EVENT_COUNT
} event;

typedef struct outcome {
    uint64_t hashes[FRAMES];
    uint64_t saved;                         /* A hash of the snapshot after the last frame. */
    uint64_t witnessed[FRAMES][MAX_ACTORS]; /* All that each system has seen so far. */
    uint64_t hooks[FRAMES][MAX_ACTORS];
    uint64_t events[EVENT_COUNT];
} outcome;

typedef struct plan_term {
    type_index type;
    shoal_match match;
    shoal_access access;
    bool changed;
    bool sweeps; /* Sets all its bits alike, and writes no value. */
} plan_term;

typedef struct plan_query {
    uint32_t term_count;
    plan_term terms[MAX_TERMS];
    uint32_t team; /* If not zero, one more than the value that it filters on. */
    bool grouped, order_changed, whole_chunks, first_rows;
} plan_query;

typedef enum job_habit {
    JOB_NONE,
    JOB_AWAITED,
    JOB_RANGES,
    JOB_SINGLE,
    JOB_CHAIN,
    JOB_SCATTER /* Each range writes entities of its own through lookups. */
} job_habit;

/* A system. */
typedef struct actor {
    struct scene *scene;
    char name[16];
    shoal_system handle;
    shoal_placement place;
    bool parallel, exclusive, once, always_run, bracketed, hooked;
    job_habit job;
    uint32_t query_count;
    plan_query queries[MAX_QUERIES];
    uint32_t order_odds; /* One row in so many records a command; 0 for none. */
    channel sends, handles;
    bool one_at_a_time;
    bool off; /* As the host last switched it. A frame may have switched it since. */

    uint64_t salt;
    uint64_t hook_journal; /* Of its starts and stops, each with what it had seen by then. */
    uint64_t journal;      /* Of its callbacks on the world's thread, in order. */
    uint64_t sum;          /* Of its batches' digests, in any order. Atomic. */
} actor;

typedef struct scene {
    uint64_t seed;
    setup setup;
    uint32_t frame, population;
    dice dice;      /* Not for callbacks. */
    dice cast_dice; /* As they were when the cast was invented. */
    Fixture fixture;
    shoal_world *world;
    shoal_component components[TYPE_COUNT];
    shoal_query holders[TYPE_FIRST_RESOURCE]; /* Entities with the type enabled. */
    shoal_query doomed;
    uint32_t actor_count, group_count;
    actor actors[MAX_ACTORS];
    shoal_system groups[MAX_GROUPS];
    shoal_system messenger;
    shoal_component channels[CHANNEL_COUNT];
    shoal_entity prefab;

    /* Constant during a frame. */
    shoal_entity known[KNOWN];
    shoal_entity anchors[ANCHORS]; /* Never given a parent, so a child of theirs makes no cycle. */
    shoal_entity roster[ROSTER];   /* No two are the same, unless they are null. */
    bool dark[TYPE_COUNT], crowded;

    uint64_t outside;        /* The memory that TYPE_OUTSIDE stands for. */
    uint64_t serial_journal; /* Of all serial systems' batches, in order. */
    uint64_t heard;          /* By subscribers, in order. */
    int64_t memos;           /* Made and not yet dropped. Atomic. */
    outcome outcome;
} scene;

static inline uint64_t mix(uint64_t digest, uint64_t number) {
    digest = (digest ^ number ^ 0x5851F42D4C957F2DU) * 0x9E3779B97F4A7C15U;
    return digest ^ digest >> 29;
}

static inline uint64_t entity_number(shoal_entity entity) {
    return (uint64_t)entity.generation << 32 | entity.index;
}

/* Relaxed, so that it hides no race from ThreadSanitizer. */
static inline void count_event(scene *run, event which, uint64_t count) {
    if (count) __atomic_fetch_add(&run->outcome.events[which], count, __ATOMIC_RELAXED);
}

/* scene.c */
outcome scene_run(uint64_t seed, setup how);
void scene_describe(uint64_t seed, setup how);
void open_world(scene *run);
void update_world(scene *run);
uint64_t saved_hash(scene *run);

/* float_mode.c: the host changes its thread's mode once the world, and so its workers, exist. */
void float_mode_change(uint64_t seed);
void float_mode_reset(void);

/* A number that depends on the mode of the calling thread. */
uint64_t float_digest(uint64_t digest);

/* switches.c */
void switch_in_frame(scene *run, uint64_t digest);
void switch_as_host(actor *self, bool enabled);
bool is_enabled(scene *run, shoal_system handle);

/* One that no frame switches. */
actor *random_host_actor(scene *run);

/* A failure ends the process: it may be found on a worker, from which cmocka cannot unwind. */
_Noreturn void scene_fail(const scene *run, const char *file, int line, const char *condition);
#define EXPECT(run, condition) \
    ((condition) ? (void)0 : scene_fail(run, __FILE__, __LINE__, #condition))
#define EXPECT_OK(run, call) EXPECT(run, (call) == SHOAL_OK)

/* types.c */
void register_scene_types(scene *run);
type_index optional_type(uint64_t digest);
shoal_value value_from(const scene *run, type_index type, uint64_t digest, payload *storage);

/* Fills `values` and `storage` for the entity of one of a few kinds; returns their number. */
uint32_t values_from(const scene *run, uint64_t digest, shoal_value *values, payload *storage);

/* memos.c */
void memo_add_hooks(scene *run, shoal_component_desc *desc);

/* Makes a memo that is only lent own its word, so that it can be given away. */
void memo_own(scene *run, payload *lent);

/* cast.c */
void cast_invent(scene *run);
void actor_invent(scene *run, actor *self);

/* actor.c: creates the system, or replaces it. */
void actor_install(actor *self);

/* terms.c */
typedef struct visit {
    actor *self;
    const plan_query *query;
    const shoal_batch *batch;
    bool alone; /* No other thread has this system's access, so writes that are not local are safe.
                 */
} visit;

/* Use the terms of a row or a chunk, and those that are not tied to the batch's rows. */
uint64_t visit_row(const visit *at, uint32_t row, uint64_t digest);
uint64_t visit_chunk(const visit *at, uint64_t digest);
uint64_t visit_distant(const visit *at, uint64_t digest);

/* Uses every lookup on an entity that no other thread uses. */
uint64_t visit_owned(const visit *at, shoal_entity entity, uint64_t digest);

/* Writes a slot of the ledger, if the query declares that it does so disjointly. */
void visit_slot(const visit *at, uint32_t slot, uint64_t digest);

/* actor.c: records a command now and then, and says whether it did. */
bool maybe_order(const visit *at, shoal_entity subject, uint64_t common, uint64_t digest);

/* notes.c: registers the message types, with a second messenger in `group`. */
void open_channels(scene *run, shoal_system group);
channel sendable_channel(uint64_t digest);
void send_from_world(scene *run, uint64_t digest);

/* Sends now and then, if the system does so at all, and says whether it did. */
bool maybe_send(const visit *at, shoal_entity subject, uint64_t digest);

/* Acts on one message of a handler's batch. */
uint64_t handle_note(const visit *at, uint32_t row, uint64_t digest);

/* orders.c: records a command or a few about `subject`; `choice` decides which. Says whether
 * it gave a value away. */
bool order_something(scene *run, shoal_commands *commands, shoal_entity subject, uint64_t choice,
                     uint64_t digest);

/* interludes.c */
void build_prefab(scene *run);
void populate(scene *run);
void interlude(scene *run);
void rewindable_interlude(scene *run);

/* detours.c */
void take_detour(scene *run);

#endif
