/* The state of the schedule layer: a tree of groups and systems. */
#ifndef SHOAL_SCHEDULE_SCHEDULER_H
#define SHOAL_SCHEDULE_SCHEDULER_H

#include "changes/tracking.h"
#include "commands/buffer.h"
#include <shoal/profile.h>

typedef struct scheduler scheduler;
typedef struct group_node group_node;
typedef struct system_node system_node;

/* What systems and groups have in common; the first member of both. */
typedef struct node {
    shoal_system_kind kind;
    bool enabled;
    /* A switch made in a frame is part of the world's state. One made between frames is the host's:
     * it is kept here, with storage's `host_serial` at the time, to outlast a restore. */
    bool switched_in_frame, enabled_by_host;
    uint64_t host_serial;
    shoal_system handle;
    const char *name;
    uint64_t name_hash;
    group_node *parent;
    shoal_placement place;
    uint64_t serial;   /* Rises with each node that is created. */
    uint64_t rank;     /* Below that of every node that a constraint puts after it. */
    uint32_t turn;     /* Its index among its group's members. */
    uint32_t position; /* Its index in its group's `order`. */
    uint32_t step;     /* Its index among the group's steps. */
    uint64_t runs;
    uint64_t nanoseconds; /* Atomic. */
    arena arena;
} node;

typedef VECTOR(node *) node_vector;

/* Systems that a frame takes together: one, or a fused run. */
typedef struct frame_step {
    uint32_t first, count; /* In its group's `order`. */
    work_estimate estimate;
    bool went_apart; /* At its last turn, so that its members have the estimates. */
    struct fused_plan *plan;
} frame_step;

/* `members` are in no order. `order` and `steps` are good while `compiled`. `awake` lists, as
 * indices into `order`, the members that may have work, and is good while `awake_key` is. */
struct group_node {
    node node;
    node_vector members, order;
    VECTOR(frame_step) steps;
    u32_vector awake;
    uint64_t awake_key;
    bool compiled, has_filters, running;
    bool needs_enabled;        /* One of its systems does. */
    bool keeps_messages;       /* A messenger's, while it is disabled. */
    uint32_t stamped;          /* The members of `order` that have had their stamp in this pass. */
    bool has_commands;         /* Of its own systems, waiting. */
    VECTOR(system_node *) ran; /* In this pass, and not finished yet. */
    float fixed_step;
    uint32_t max_ticks; /* A messenger's: rounds. */
    uint32_t depth;
    queue_vector in_hand;        /* A messenger's, during a round. */
    message_queue *first_routed; /* Of the types that were routed to a messenger. */
    shoal_clock clock;
};

/* Work that may still be running: a step's job, or one that a system left. */
typedef struct running_job {
    shoal_job job;
    system_node *const *systems;
    uint32_t count;
} running_job;

enum { MOST_RUNNING_JOBS = 64, MOST_FUSED = 64, BUILTIN_GROUPS = SHOAL_GROUP_PRESENT + 1 };

typedef VECTOR(shoal_span) span_list;

typedef struct span_log {
    _Alignas(CACHE_LINE) span_list spans;
    span_list captured;
} span_log;

struct scheduler {
    storage *store;
    job_graph *jobs;
    query_layer *queries;
    command_layer *commands;
    message_layer *messages;
    change_layer *changes;

    shoal_world *world; /* Only to hand to exclusive systems. */
    bool fuses, checks;
    handle_table nodes;
    hash_set by_name;
    group_node *builtin[BUILTIN_GROUPS];
    uint64_t last_serial, awake_serial;
    u64_vector
        written_in_listing; /* By type id: the `awake_serial` in which a listed system writes it. */
    uint32_t running_groups;
    uint64_t runs_begun; /* Updates and runs of a group. Never rewound. */
    call_site site;      /* Of the update in progress. */
    running_job running_jobs[MOST_RUNNING_JOBS];
    uint32_t running_job_count;
    shoal_profile_level profile;
    bool capturing;
    span_log *span_logs; /* One for each worker. */
};

static inline bool node_is_group(const node *member) {
    return member->kind >= SHOAL_SYSTEM_GROUP;
}

static inline group_node *messenger_of(const scheduler *schedule, const message_queue *queue) {
    return queue->messenger ? queue->messenger : schedule->builtin[SHOAL_GROUP_MESSAGES];
}

/* In a pass every member takes one stamp, also if it is idle or disabled. Stamps are saved, so they
 * must not depend on how much was known about idleness. Returns that of the member before `end`. */
static inline uint64_t group_take_stamps(const scheduler *schedule, group_node *group,
                                         uint32_t end) {
    ASSERT(end >= group->stamped);
    const uint32_t members = end - group->stamped;
    group->stamped = end;
    return storage_take_stamps(schedule->store, members);
}

/* 0 for first, 2 for last, else 1. */
static inline uint32_t node_tier(const node *member) {
    if (member->place.first) return 0;
    return member->place.last ? 2 : 1;
}

/* `schedule` starts as zero but for its first seven members, and needs scheduler_destroy even after
 * a failure. */
INTERNAL bool scheduler_init(scheduler *schedule, const shoal_world_desc *desc);
INTERNAL void scheduler_destroy(scheduler *schedule);
INTERNAL void scheduler_trim(scheduler *schedule);

INTERNAL shoal_status check_node(const scheduler *schedule, const call_site *site,
                                 shoal_system handle, node **found);
INTERNAL node *scheduler_find(const scheduler *schedule, const char *name);
INTERNAL shoal_status scheduler_add_system(scheduler *schedule, const call_site *site,
                                           const shoal_system_desc *desc, shoal_system *handle);
INTERNAL shoal_status scheduler_add_group(scheduler *schedule, const call_site *site,
                                          const shoal_group_desc *desc, shoal_system_kind kind,
                                          shoal_system *handle);
INTERNAL void scheduler_remove(scheduler *schedule, node *doomed);
INTERNAL void scheduler_enable(scheduler *schedule, node *member, bool enabled);

/* The same for a restore, which says whose switch it was. */
INTERNAL void node_switch(node *member, bool enabled, bool in_frame);

/* Stops a system, or all in a group. */
INTERNAL void scheduler_stop(node *member);

/* Runs one pass of a group, and returns the first error. */
INTERNAL shoal_status scheduler_run(scheduler *schedule, const call_site *site, group_node *group,
                                    float delta_time);

/* Sorts the members and finds the fused runs. */
INTERNAL shoal_status group_compile(scheduler *schedule, const call_site *site, group_node *group);

/* Forgets what group_compile worked out. */
INTERNAL void group_invalidate(scheduler *schedule, group_node *group);

INTERNAL void group_free_plans(scheduler *schedule, group_node *group);

#endif
