/* Sections: parts of a large world, each in a file, that are read in the background and put into
 * the world a few each frame. Link shoal::stream.
 *
 * You name each section with an id of your choice, which is never zero. Only shoal_stream_update,
 * shoal_stream_wait and shoal_stream_finish change the world. */
#ifndef SHOAL_STREAM_H
#define SHOAL_STREAM_H

#include <shoal/snapshot.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A box in world space. */
typedef struct shoal_section_bounds {
    float min[3], max[3];
} shoal_section_bounds;

/** A section to save. */
typedef struct shoal_section_desc {
    const char *path;
    shoal_section_bounds bounds; /**< On each axis `min` is at most `max`. */
    const void *metadata;
    uint32_t metadata_size;
} shoal_section_desc;

/** Saves a scene, as shoal_scene_save does, with bounds and metadata at its start. */
SHOAL_API shoal_status shoal_section_save(shoal_world *world, shoal_targets targets,
                                          const shoal_section_desc *desc);

/** What the start of a section's file says. */
typedef struct shoal_section_info {
    shoal_section_bounds bounds;
    uint32_t entity_count, metadata_size;
    uint64_t file_size;
} shoal_section_info;

/** Reads only the start of a section's file, and up to `capacity` bytes of its metadata. Any other
 *  save is SHOAL_ERROR_WRONG_KIND. Any thread. */
SHOAL_API shoal_status shoal_section_read_info(shoal_world *world, const char *path,
                                               shoal_section_info *info, void *metadata,
                                               uint32_t capacity);

/** A shared value of every entity that a stream loaded, for queries to filter on. */
typedef struct shoal_section {
    uint64_t id;
} shoal_section;

/** The shared component whose C type is shoal_section. This call or shoal_stream_create registers
 *  it. */
SHOAL_API shoal_component shoal_section_component(shoal_world *world);

/** Loads and unloads sections for one world. */
typedef struct shoal_stream shoal_stream;

/** The options of a stream. */
typedef struct shoal_stream_desc {
    /** The most sections that are read ahead of their commit, which bounds memory. Default 8. */
    uint32_t read_ahead;
    /** As in shoal_load_desc. They run on the stream's thread, and must outlive the stream. */
    const shoal_converter *converters;
    uint32_t converter_count;
    bool skip_unknown;
} shoal_stream_desc;

/** Starts a thread, which sleeps while there is nothing to read. `desc` may be null. Streams of one
 *  world share their ids, so have one at a time. Null on failure. */
SHOAL_API shoal_stream *shoal_stream_create(shoal_world *world, const shoal_stream_desc *desc);

/** Cancels all that is pending; what is loaded stays. Call it before destroying the world. Null is
 *  ignored. Refused where the world may not be called. */
SHOAL_API shoal_status shoal_stream_destroy(shoal_stream *stream);

/** Asks for the section, or any scene, at `path`. Sections are read and committed in the order of
 *  their requests. If the id is requested or loaded already, this does nothing but call off its
 *  unload. A failed one is tried again. */
SHOAL_API shoal_status shoal_stream_request(shoal_stream *stream, uint64_t id, const char *path);

/** Withdraws a request, or forgets a failure, without waiting. Does nothing to any other
 *  section. */
SHOAL_API shoal_status shoal_stream_cancel(shoal_stream *stream, uint64_t id);

/** As shoal_stream_cancel, but a loaded section is queued for its entities and their descendants to
 *  be destroyed. */
SHOAL_API shoal_status shoal_stream_unload(shoal_stream *stream, uint64_t id);

/** Unloads, then commits what is ready, a whole section at a time. It takes one such step if there
 *  is any, and more while one as long as its longest so far would fit in `budget_seconds`. It never
 *  waits for a file. A section that fails is reported and leaves the world as it was; the call goes
 *  on, and returns the first error. Between frames, or from an exclusive system. */
SHOAL_API shoal_status shoal_stream_update(shoal_stream *stream, float budget_seconds);

/** As shoal_stream_update, until every unload and request is done. If you call only this, and never
 *  the update, the world does not depend on timing. */
SHOAL_API shoal_status shoal_stream_wait(shoal_stream *stream);

/** Does this section's unload or commit now, ahead of all others, and nothing else; without one it
 *  does nothing. It waits if the file is not read yet. Request early and finish at a frame of your
 *  choice, and the world does not depend on timing. Called and failing as the update is. */
SHOAL_API shoal_status shoal_stream_finish(shoal_stream *stream, uint64_t id);

/** Call it after a snapshot load, a restore or a clear. Sections that have entities in the world
 *  become loaded, unless they are to be unloaded, and those that have none left become absent.
 *  Other requests go on. After a failure, call it again. */
SHOAL_API shoal_status shoal_stream_rescan(shoal_stream *stream);

/** Where a section is between request and unload. */
typedef enum shoal_section_state {
    SHOAL_SECTION_ABSENT = 0,
    SHOAL_SECTION_QUEUED,
    SHOAL_SECTION_READING,
    SHOAL_SECTION_READY, /**< Reading is over; an update makes it loaded or failed. */
    SHOAL_SECTION_LOADED,
    SHOAL_SECTION_UNLOADING,
    SHOAL_SECTION_FAILED
} shoal_section_state;

/** A section's state, and how its load went. */
typedef struct shoal_section_status {
    shoal_section_state state;
    float progress;           /**< The share that is read, from 0 to 1. */
    shoal_load_result result; /**< Of its commit; zero if a rescan found it. */
    shoal_status error;       /**< If it failed. */
    /** Why it failed, else empty. Valid until the next call that changes the stream. */
    const char *reason;
    float waited_seconds; /**< How long the world's thread waited for it to be read. */
} shoal_section_status;

/** Tells of a section. One that was never requested is quietly absent. */
SHOAL_API shoal_section_status shoal_stream_status(shoal_stream *stream, uint64_t id);

/** The ids of the sections that are not absent, rising. Fills up to `capacity` and returns how many
 *  there are. */
SHOAL_API uint32_t shoal_stream_sections(shoal_stream *stream, uint64_t *ids, uint32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
