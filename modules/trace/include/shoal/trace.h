/* Profiled frames as a Chrome trace, the JSON format that Perfetto opens. Link shoal::trace. */
#ifndef SHOAL_TRACE_H
#define SHOAL_TRACE_H

#include <shoal/profile.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shoal_trace_error {
    char message[512];
} shoal_trace_error;

/** Takes all of the world's spans (see SHOAL_PROFILE_SPANS) and writes them to `path`, a track for
 *  each worker. In a name, a byte that is not UTF-8 becomes U+FFFD. The world's thread, between
 *  frames.
 *
 *  On failure it returns false and puts the cause in `error`, or prints it if that is null. If the
 *  file cannot be opened or there is no span, the world and the file stay as they were. After a
 *  later failure, such as a full disk, the spans are gone and the file is incomplete. */
SHOAL_API bool shoal_trace_write(shoal_world *world, const char *path, shoal_trace_error *error);

#ifdef __cplusplus
}
#endif
#endif
