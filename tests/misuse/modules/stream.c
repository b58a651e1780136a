/* The calls of the stream and trace modules. */
#include "misuse/table.h"

#include <shoal/stream.h>
#include <shoal/trace.h>
#include <stdio.h>

#define SECTION_PATH (a->name ? section_path : NULL)
#define SECTION_ID (a->given ? 1 : 0)

static const char section_path[] = "misuse.section", trace_path[] = "misuse.trace";

static void add_stream(stage *set) {
    const arguments *a = &set->good;
    set->good.module = shoal_stream_create(a->world, NULL);
    assert_ok(shoal_profile_set_level(a->world, SHOAL_PROFILE_SPANS));
    assert_ok(shoal_world_update(a->world, 0));
}

static void end_stream(stage *set) {
    assert_ok(shoal_stream_destroy(set->good.module));
}

/* clang-format off */
#define CALLS(ROW)                                                                                 \
    ROW(STATUS, ACCESS, "", shoal_section_save, a->world, shoal_listed(a->entities, a->few),       \
        GIVEN(shoal_section_desc, SECTION_PATH, {{a->seconds}}, a->bytes, 4))                      \
    ROW(STATUS, ANY_TIME, "", shoal_section_read_info, a->world, SECTION_PATH, a->out, a->out,     \
        a->capacity)                                                                               \
    ROW(VALUE, ACCESS, "", shoal_section_component, a->world)                                      \
    ROW(VALUE, ACCESS | ONLY_REFUSED, "", shoal_stream_create, a->world,                           \
        &(shoal_stream_desc){.converter_count = !a->given})                                        \
    ROW(STATUS, ACCESS | ONLY_REFUSED, "module", shoal_stream_destroy, a->module)                  \
    ROW(STATUS, ANY_TIME, "", shoal_stream_request, a->module, SECTION_ID, SECTION_PATH)           \
    ROW(STATUS, ANY_TIME, "", shoal_stream_cancel, a->module, SECTION_ID)                          \
    ROW(STATUS, ANY_TIME, "", shoal_stream_unload, a->module, SECTION_ID)                          \
    ROW(STATUS, CHANGES, "", shoal_stream_update, a->module, a->seconds)                           \
    ROW(STATUS, CHANGES, "", shoal_stream_wait, a->module)                                         \
    ROW(STATUS, CHANGES, "", shoal_stream_finish, a->module, SECTION_ID)                           \
    ROW(STATUS, ACCESS, "", shoal_stream_rescan, a->module)                                        \
    ROW(VALUE, ANY_TIME, "", shoal_stream_status, a->module, SECTION_ID)                           \
    ROW(VALUE, ANY_TIME, "", shoal_stream_sections, a->module, a->out, a->capacity)                \
    ROW(STATUS, NO_FRAME, "", shoal_trace_write, a->world, a->name ? trace_path : NULL)
/* clang-format on */

CALLS(DEFINE_CALL)

int main(void) {
    static const row rows[] = {CALLS(DEFINE_ROW)};
    const int failures = table_run(&(table){rows, LENGTH(rows), add_stream, end_stream});
    remove(section_path);
    remove(trace_path);
    return failures;
}
