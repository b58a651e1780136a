#include "sections.h"

#include "support/folder.h"

#include <sched.h>

const char *section_path(uint64_t id) {
    static char path[32];
    snprintf(path, sizeof path, "%u.shoal", (unsigned)id);
    return path;
}

int write_sections(void **state) {
    (void)state;
    enter_new_folder();
    Fixture fixture;
    shoal_world *world = fixture_open(&fixture, (FixtureOptions){0});
    const shoal_query everything = EVERYTHING(world);
    for (uint32_t id = 1; id <= SECTIONS; id++) {
        SPAWN(world, ROWS * id, NULL, NUMBER(TEAM, id), PLAIN(POSITION));
        const shoal_section_desc desc = {.path = section_path(id)};
        assert_ok(shoal_section_save(world, shoal_matching(everything), &desc));
        assert_ok(shoal_world_clear(world));
    }
    fixture_close(&fixture);
    return 0;
}

int remove_sections(void **state) {
    (void)state;
    leave_new_folder();
    return 0;
}

void request_section(shoal_stream *stream, uint64_t id) {
    assert_ok(shoal_stream_request(stream, id, section_path(id)));
}

void await_state(shoal_stream *stream, uint64_t id, shoal_section_state state) {
    while (shoal_stream_status(stream, id).state != state) sched_yield();
}

void assert_holds(shoal_world *world, shoal_stream *stream, unsigned sections) {
    const shoal_component stamp = shoal_section_component(world);
    uint32_t total = 0;
    for (uint32_t id = 1; id <= SECTIONS; id++) {
        const bool held = sections >> id & 1;
        const shoal_query query =
            QUERY_WITH(world, .terms = {shoal_reads(stamp), shoal_reads(TEAM)},
                       .filters = {SHOAL_VALUE(stamp, shoal_section, id), NUMBER(TEAM, id)});
        assert_int_equal(shoal_query_count(world, query), held ? ROWS * id : 0);
        assert_ok(shoal_query_destroy(world, query));
        const shoal_section_state state = shoal_stream_status(stream, id).state;
        assert_int_equal(state == SHOAL_SECTION_LOADED || state == SHOAL_SECTION_UNLOADING, held);
        total += held ? ROWS * id : 0;
    }
    assert_int_equal(world_info(world).entity_count, total);
}
