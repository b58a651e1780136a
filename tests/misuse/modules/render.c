/* The calls of the transform and render modules. */
#include "misuse/table.h"

#include <shoal/render.h>

static void add_renderer(stage *set) {
    set->good.module = shoal_renderer_create(set->good.world);
}

static void end_renderer(stage *set) {
    assert_ok(shoal_renderer_destroy(set->good.module));
}

/* clang-format off */
#define CALLS(ROW)                                                                                 \
    ROW(STATUS, NO_FRAME, "", shoal_transform_register, a->world, a->out)                          \
    ROW(STATUS, NO_FRAME, "", shoal_render_register, a->world, a->out)                             \
    ROW(VALUE, NO_FRAME | ONLY_REFUSED, "", shoal_renderer_create, a->world)                       \
    ROW(STATUS, ACCESS | ONLY_REFUSED, "module", shoal_renderer_destroy, a->module)                \
    ROW(STATUS, ANY_TIME, "", shoal_renderer_set_mesh, a->module, a->count,                        \
        GIVEN(shoal_mesh_desc, .radius = 1 + a->seconds))                                          \
    ROW(STATUS, ACCESS, "", shoal_renderer_cull, a->module, GIVEN(shoal_view_desc, {.m[15] = 1},   \
        {a->seconds}, .slot = a->count), a->out)
/* clang-format on */

CALLS(DEFINE_CALL)

int main(void) {
    static const row rows[] = {CALLS(DEFINE_ROW)};
    return table_run(&(table){rows, LENGTH(rows), add_renderer, end_renderer});
}
