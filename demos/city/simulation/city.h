/* The city's simulation. Open it, then start it or load a snapshot and resume it, and from then on
 * call shoal_world_update.
 *
 * After a failure the world has reported an error, or `store.error` has one, or the progress
 * callback has said to stop. */
#ifndef CITY_CITY_H
#define CITY_CITY_H

#include "streaming.h"
#include "timings.h"
#include "types.h"

typedef struct city {
    /* Set these three first, and leave the rest zero. It may not move once it is open. */
    shoal_world *world;
    const char *folder; /* As store_open's `parent`. */
    city_progress progress;

    city_types types;
    city_store store;
    shoal_stream *stream;
    city_timings stream_times; /* One for each frame: all of streaming, with any waiting. */
} city;

/* Registers the types and systems. */
bool city_open(city *town);

/* Generates what is not on disk yet, and loads all that is in sight. */
bool city_start(city *town, uint32_t seed, uint32_t count, float metres_a_second);

/* After a snapshot is loaded. The seed, the count and the speed are the snapshot's. */
bool city_resume(city *town);

const city_flight *city_camera(const city *town);

/* Before the world is destroyed. Also after a failure. */
void city_close(city *town);

#endif
