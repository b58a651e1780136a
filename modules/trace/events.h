/* Spans in the Trace Event Format. */
#ifndef SHOAL_TRACE_EVENTS_H
#define SHOAL_TRACE_EVENTS_H

#include <shoal/profile.h>
#include <stdio.h>

/* Sorts the spans and writes a whole trace. On failure, errno has the cause. */
bool shoal_trace_write_events(FILE *stream, shoal_span *spans, size_t count);

#endif
