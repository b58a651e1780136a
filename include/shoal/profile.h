/* The schedule as it was compiled, and where a frame's time goes. Not during a frame. */
#ifndef SHOAL_PROFILE_H
#define SHOAL_PROFILE_H

#include <shoal/system.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What a shoal_system is. */
typedef enum shoal_system_kind {
    SHOAL_SYSTEM_SERIAL,
    SHOAL_SYSTEM_PARALLEL,
    SHOAL_SYSTEM_EXCLUSIVE,
    SHOAL_SYSTEM_GROUP,
    SHOAL_SYSTEM_MESSENGER
} shoal_system_kind;

/** One system or group. Its pointers are valid until a system is next created or destroyed. */
typedef struct shoal_system_info {
    shoal_system handle, group;
    const char *name;
    shoal_system_kind kind;
    bool enabled;
    bool fused;                /**< With the system before it. */
    const char *why_not_fused; /**< If both are parallel and yet are not, else null. */
    uint64_t runs;             /**< Turns at which it was not passed over. */
    uint64_t nanoseconds;      /**< On all workers, while profiling. */
    uint32_t depth;            /**< The groups around it. */
    uint32_t query_count;      /**< Its own and the further ones; zero for a group. */
    shoal_component handles;
    uint64_t commands; /**< Ever recorded, and played or skipped. */
} shoal_system_info;

/** Every system in the order of a frame, each group before its members. Fills up to `capacity` and
 *  returns how many there are. */
SHOAL_API uint32_t shoal_inspect_systems(shoal_world *world, shoal_system_info *systems,
                                         uint32_t capacity);

/** One of a system's queries. */
typedef struct shoal_query_info {
    uint32_t term_count;
    shoal_term terms[SHOAL_MAX_TERMS];
    /** What it matches now, leaving change filters aside. */
    uint32_t entity_count, chunk_count;
} shoal_query_info;

/** Describes a system's query. `index` is as in shoal_batch_walk. */
SHOAL_API shoal_status shoal_inspect_system_query(shoal_world *world, shoal_system system,
                                                  uint32_t index, shoal_query_info *info);

/** Writes the schedule for people to read: what is fused, what ended each fused run, what waits for
 *  what and what runs together. Cuts the text and returns its whole length, as snprintf does. */
SHOAL_API size_t shoal_inspect_schedule(shoal_world *world, char *buffer, size_t capacity);

/** How much profiling records. */
typedef enum shoal_profile_level {
    SHOAL_PROFILE_OFF,
    SHOAL_PROFILE_TIMES, /**< Adds up each system's `nanoseconds`. */
    SHOAL_PROFILE_SPANS  /**< Also keeps spans, up to a million a worker, until they are taken. */
} shoal_profile_level;

/** Sets what is recorded from now on. Profiling changes no result. */
SHOAL_API shoal_status shoal_profile_set_level(shoal_world *world, shoal_profile_level level);

/** What a debugger has called between frames. */
typedef struct shoal_frame_hook {
    /** Runs at the start of each shoal_world_update, still between frames. It may call the world,
     *  but not update or destroy it. */
    shoal_system_hook *before_frame;
    /** Runs first of all when the world is destroyed, and may call it likewise. May be null. */
    shoal_system_hook *destroy;
    void *context;
} shoal_frame_hook;

/** Sets the frame hook. A world has one hook: a second is SHOAL_ERROR_BUSY. Null removes it,
 *  without calling it. */
SHOAL_API shoal_status shoal_world_hook(shoal_world *world, const shoal_frame_hook *hook);

/** A stretch of one worker's time. A group's spans hold its members'. Fused systems take turns on
 *  each chunk, so their shares of a stretch are laid end to end. */
typedef struct shoal_span {
    const char *name; /**< Valid until that system is destroyed. */
    shoal_system system;
    uint32_t worker;
    bool playback;            /**< Of the system's commands, rather than its run. */
    uint64_t start, duration; /**< Nanoseconds, from an arbitrary moment. */
} shoal_span;

/** Moves up to `capacity` spans out of the world, in no set order. Returns how many. With null and
 *  0 it moves none, and returns how many there are. */
SHOAL_API uint32_t shoal_profile_take_spans(shoal_world *world, shoal_span *spans,
                                            uint32_t capacity);

/** For a debugger: keeps a separate set of spans until the next shoal_world_update has ended. The
 *  level, the systems' `nanoseconds` and shoal_profile_take_spans are not affected. */
SHOAL_API shoal_status shoal_profile_capture(shoal_world *world);

/** Moves up to `capacity` captured spans out of the world, and drops the rest. Returns how many
 *  there were. */
SHOAL_API uint32_t shoal_profile_take_capture(shoal_world *world, shoal_span *spans,
                                              uint32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
