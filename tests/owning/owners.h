/* What the tests of owning types share. Each ends with no note alive. */
#ifndef TESTS_OWNING_OWNERS_H
#define TESTS_OWNING_OWNERS_H

#include "support/notes.h"
#include "support/shorthand.h"

extern NoteCounts counts;
extern shoal_component MEMO;    /* data */
extern shoal_component DEED;    /* data without a copy hook */
extern shoal_component JOURNAL; /* a resource, once register_journal is called */

void register_notes(shoal_world *world);
void register_journal(shoal_world *world);

int owners_set_up(void **state);
int owners_tear_down(void **state);
#define OWNERS(name) cmocka_unit_test_setup_teardown(name, owners_set_up, owners_tear_down)

#define assert_alive(expected) assert_int_equal(notes_alive(&counts), expected)
#define GIFT(component, string) GIVEN_NOTE(component, &counts, string)

/* Null if the note has no text. */
const char *text_of(shoal_world *world, shoal_entity entity, shoal_component component);
#define assert_text(world, entity, component, expected) \
    assert_string_equal(text_of(world, entity, component), expected)

#endif
