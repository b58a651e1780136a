#include "owners.h"

NoteCounts counts;
shoal_component MEMO, DEED, JOURNAL;

void register_notes(shoal_world *world) {
    shoal_component_desc desc = note_desc("Memo", &counts);
    MEMO = shoal_component_create(world, &desc);
    desc.name = "Deed";
    desc.copy = NULL;
    DEED = shoal_component_create(world, &desc);
}

void register_journal(shoal_world *world) {
    shoal_component_desc desc = note_desc("Journal", &counts);
    desc.kind = SHOAL_RESOURCE;
    JOURNAL = shoal_component_create(world, &desc);
}

int owners_set_up(void **state) {
    counts = (NoteCounts){0};
    const int failed = fixture_set_up(state);
    register_notes(((Fixture *)*state)->world);
    return failed;
}

int owners_tear_down(void **state) {
    const int failed = fixture_tear_down(state);
    assert_alive(0);
    return failed;
}

const char *text_of(shoal_world *world, shoal_entity entity, shoal_component component) {
    const Note *note = SHOAL_GET(world, Note, entity, component);
    assert_non_null(note);
    return note->text;
}
