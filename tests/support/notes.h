/* An owning type for tests: a text on the heap, with hooks that count and fail on request. */
#ifndef TESTS_SUPPORT_NOTES_H
#define TESTS_SUPPORT_NOTES_H

#include <shoal/shoal.h>
#include <stdatomic.h>

typedef struct Note {
    char *text; /* May be null. */
    shoal_entity about;
    int32_t rank;
} Note;

/* Starts as zero, and outlasts the world. A value counts whether or not it has a text. */
typedef struct NoteCounts {
    atomic_long made, dropped;
    atomic_long fails_in; /* If above zero: the value, counted from now, that cannot be made. */
} NoteCounts;

/* All four hooks and the fields. Change what you need before registering it. */
shoal_component_desc note_desc(const char *name, NoteCounts *counts);

static inline long notes_alive(NoteCounts *counts) {
    return atomic_load(&counts->made) - atomic_load(&counts->dropped);
}

/* One that the caller owns, to be given away. */
Note note_make(NoteCounts *counts, const char *text);

/* These are for a call's arguments. */
#define NOTE(component, string) SHOAL_VALUE(component, Note, .text = (char *)(string))
#define GIVEN_NOTE(component, counts, string) \
    shoal_give((shoal_value){component, sizeof(Note), (Note[]){note_make(counts, string)}})

#endif
