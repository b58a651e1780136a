/* A sample world with owning types and unreported changes. Its fixtures hold these types, so never
 * change one. Their layouts, and so their saves, are the same whatever the size of a pointer. */
#ifndef TESTS_FORMAT_LETTERS_H
#define TESTS_FORMAT_LETTERS_H

#include <shoal/shoal.h>

/* A text on the heap, or null. Alone it is the value of the types without described fields. */
typedef union Ink {
    const char *text;
    _Alignas(8) uint64_t handle;
} Ink;

typedef struct Letter {
    Ink ink; /* First, since the hooks look for it there. */
    shoal_entity to;
    int32_t pages;
} Letter;

typedef struct Postage {
    int32_t cents;
} Postage;

typedef SHOAL_CHANGE_OF(Postage) PostageChange;
typedef SHOAL_CHANGE_OF(uint64_t) LetterChange;

typedef struct Letters {
    shoal_world *world;
    shoal_component letter, scrawl, draft; /* Described, not described, and transient. */
    shoal_component motto, banner;         /* Resources: a Letter and an Ink. */
    shoal_component postage;               /* Owns nothing. */
    shoal_component postage_changed, letter_changed;
    shoal_entity first, second, lost, blank;
} Letters;

/* An owning type whose values start with an Ink. Its `decode` refuses a text with a zero in it. */
shoal_component_desc ink_desc(const char *name, uint32_t size, const shoal_field *fields);

void letters_register(Letters *letters, shoal_world *world);

/* After a frame, `lost` is destroyed, `first` gets another text and postage, and `blank` is made.
 */
void letters_populate(Letters *letters);

/* The scene holds `first` and `second`. */
shoal_status letters_save(const Letters *letters, bool as_scene, shoal_save_desc desc);

#endif
