#include "support/notes.h"

#include <stdlib.h>
#include <string.h>

static bool own_text(NoteCounts *counts, Note *note, const void *text, size_t length) {
    if (atomic_load(&counts->fails_in) > 0 && atomic_fetch_sub(&counts->fails_in, 1) == 1)
        return false;
    char *own = text ? calloc(1, length + 1) : NULL;
    if (text && !own) return false;
    if (own) memcpy(own, text, length);
    note->text = own;
    atomic_fetch_add(&counts->made, 1);
    return true;
}

static uint32_t copy_notes(void *values, uint32_t count, void *counts) {
    Note *notes = values;
    uint32_t done = 0;
    while (done < count && own_text(counts, &notes[done], notes[done].text,
                                    notes[done].text ? strlen(notes[done].text) : 0))
        done++;
    return done;
}

static void drop_notes(void *values, uint32_t count, void *counts) {
    const Note *notes = values;
    for (uint32_t i = 0; i < count; i++) free(notes[i].text);
    atomic_fetch_add(&((NoteCounts *)counts)->dropped, (long)count);
}

/* In two pieces, which must come out as one. */
static void encode_notes(const void *values, uint32_t count, shoal_encoder *encoder, void *counts) {
    const Note *notes = values;
    (void)counts;
    for (uint32_t i = 0; i < count; i++) {
        if (!notes[i].text) continue;
        shoal_encode(encoder, i, notes[i].text, strlen(notes[i].text));
        shoal_encode(encoder, i, ".", 1);
    }
}

static uint32_t decode_notes(void *values, const shoal_encoded *encoded, uint32_t count,
                             void *counts) {
    Note *notes = values;
    uint32_t done = 0;
    while (done < count &&
           own_text(counts, &notes[done], encoded[done].size ? encoded[done].bytes : NULL,
                    encoded[done].size - 1))
        done++;
    return done;
}

shoal_component_desc note_desc(const char *name, NoteCounts *counts) {
    static const shoal_field fields[] = {
        SHOAL_FIELD(Note, text), SHOAL_FIELD(Note, about), SHOAL_FIELD(Note, rank), {0}};
    return (shoal_component_desc){.name = name,
                                  .type_name = "Note",
                                  .size = sizeof(Note),
                                  .alignment = _Alignof(Note),
                                  .fields = fields,
                                  .hook_context = counts,
                                  .copy = copy_notes,
                                  .drop = drop_notes,
                                  .encode = encode_notes,
                                  .decode = decode_notes};
}

Note note_make(NoteCounts *counts, const char *text) {
    Note note = {0};
    own_text(counts, &note, text, strlen(text));
    return note;
}
