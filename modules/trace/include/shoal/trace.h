/* Profiled frames as a Chrome trace, the JSON format that Perfetto opens. Link shoal::trace. */
#ifndef SHOAL_TRACE_H
#define SHOAL_TRACE_H

#include <shoal/profile.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Takes all of the world's spans (see SHOAL_PROFILE_SPANS) and writes them to `path`, a track for
 *  each worker. In a name, a byte that is not UTF-8 becomes U+FFFD. The world's thread, between
 *  frames.
 *
 *  If the file cannot be opened (SHOAL_ERROR_IO), there is no span
 *  (SHOAL_ERROR_INVALID_ARGUMENT) or the world has no room for a copy of the spans, the world and
 *  the file stay as they were. After a later failure, such as a full disk, the spans are gone and
 *  the file is incomplete. */
SHOAL_API shoal_status shoal_trace_write(shoal_world *world, const char *path);

#ifdef __cplusplus
}
#endif
#endif
