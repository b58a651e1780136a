/* Section files for tests, in a folder that the test program makes and removes. */
#ifndef TESTS_STREAM_SECTIONS_H
#define TESTS_STREAM_SECTIONS_H

#include "support/shorthand.h"

#include <shoal/stream.h>

/* Section `id`, from 1 to SECTIONS, has ROWS * id entities, whose TEAM is `id`. */
enum { SECTIONS = 6, ROWS = 700 };

/* A group's set-up and tear-down. The folder is the working directory between them. */
int write_sections(void **state);
int remove_sections(void **state);

/* Valid until the next call. */
const char *section_path(uint64_t id);

void request_section(shoal_stream *stream, uint64_t id);

/* Returns once the stream's thread has brought it to that state. */
void await_state(shoal_stream *stream, uint64_t id, shoal_section_state state);

#define assert_state(stream, id, expected) \
    assert_int_equal(shoal_stream_status(stream, id).state, SHOAL_SECTION_##expected)

/* Asserts that the world holds these sections, whole and stamped, and nothing else; and that these
 * are the ones that the stream calls loaded or unloading. Bit `id` stands for a section. */
void assert_holds(shoal_world *world, shoal_stream *stream, unsigned sections);

#endif
