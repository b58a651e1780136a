/* Keeps the sections round the camera in the world.
 *
 * A section is requested well before it is in sight, which changes nothing in the world. It is
 * committed or unloaded at a frame that follows from the camera and from which sections are in the
 * world, and a snapshot holds both. So the reader's speed never shows in the hash. */
#ifndef CITY_STREAMING_H
#define CITY_STREAMING_H

#include "store.h"

#include <shoal/stream.h>

/* Null on failure. */
shoal_stream *streaming_create(shoal_world *world);

/* One frame's work: unloads what is left behind, requests what is coming, and commits the nearest
 * section that is in sight and missing. `missing` gets how many such remain. */
shoal_status streaming_step(shoal_stream *stream, const city_store *store, const float eye[3],
                            uint32_t *missing);

#endif
