/* What a view must see, worked out for each entity in double precision and in clip space. */
#include "stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In world units. This close to a border, rounding may go either way. */
#define MARGIN 0.01

/* No padding, so that bytes compare. */
typedef struct Instance {
    shoal_matrix matrix;
    uint64_t key;
} Instance;

typedef struct Instances {
    Instance items[2 * MOST_ENTITIES];
    uint32_t count;
} Instances;

/* Rises in the order that draws must have. */
static uint64_t key_of(shoal_render_mesh mesh) {
    return (uint64_t)mesh.material << 32 | mesh.mesh << 2 | (uint64_t)mesh.casts_shadows << 1 |
           mesh.receives_shadows;
}

static void add(Instances *list, const shoal_matrix *matrix, shoal_render_mesh mesh) {
    assert_true(list->count < LENGTH(list->items));
    list->items[list->count++] = (Instance){*matrix, key_of(mesh)};
}

static int compare_instances(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Instance));
}

/* Both are sorted, and an instance counts as often as it occurs. */
static uint32_t count_missing(const Instances *wanted, const Instances *among) {
    uint32_t found = 0;
    for (uint32_t i = 0, j = 0; i < wanted->count && j < among->count;) {
        const int order = compare_instances(&wanted->items[i], &among->items[j]);
        found += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return wanted->count - found;
}

/* How far the sphere reaches inside the side that it is most outside of. */
static double depth_inside(const float *clip, const float *model, const shoal_mesh_desc *mesh) {
    double least = INFINITY;
    for (int side = 0; side < 6; side++) {
        double in_world[4], in_mesh[4] = {0};
        for (int i = 0; i < 4; i++)
            in_world[i] = clip[4 * i + 3] + (side % 2 ? 1.0 : -1.0) * clip[4 * i + side / 2];
        for (int i = 0; i < 16; i++) in_mesh[i / 4] += in_world[i % 4] * model[i];
        double most = in_mesh[3] + mesh->radius * hypot(hypot(in_mesh[0], in_mesh[1]), in_mesh[2]);
        for (int i = 0; i < 3; i++) most += in_mesh[i] * mesh->centre[i];
        least = fmin(least, most / hypot(hypot(in_world[0], in_world[1]), in_world[2]));
    }
    return least;
}

static double distance_from(const float *eye, const float *model, const shoal_mesh_desc *mesh) {
    double distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        double away = (double)model[12 + axis] - eye[axis];
        for (int i = 0; i < 3; i++) away += (double)model[4 * i + axis] * mesh->centre[i];
        distance = hypot(distance, away);
    }
    return distance;
}

/* Whether it is drawn, with the borders moved out by `slack`, and if so with which mesh. */
static bool is_seen(const Stage *stage, const shoal_view_desc *view, const float *model,
                    double slack, shoal_render_mesh *drawn) {
    if (view->shadow_casters_only && !drawn->casts_shadows) return false;
    const shoal_mesh_desc *mesh = &stage->meshes[drawn->mesh];
    if (mesh->radius == 0) return true;
    const double distance = distance_from(view->eye, model, mesh) - slack;
    if (mesh->draw_distance > 0 && distance >= mesh->draw_distance) return false;
    for (int i = 0; i < SHOAL_MAX_DETAIL_LEVELS; i++)
        if (mesh->levels[i].distance > 0 && distance >= mesh->levels[i].distance)
            drawn->mesh = mesh->levels[i].mesh;
    return depth_inside(view->view_projection.m, model, mesh) + slack >= 0;
}

static void foresee(const Stage *stage, const shoal_view_desc *view, Instances *required,
                    Instances *allowed) {
    shoal_batch *batch = shoal_query_begin(stage->world, stage->drawable);
    while (shoal_batch_next(batch)) {
        const shoal_matrix *matrices = SHOAL_READ(batch, shoal_matrix, 0);
        for (const shoal_matrix *matrix = matrices; matrix < matrices + batch->count; matrix++) {
            shoal_render_mesh loose = *SHOAL_READ_SHARED(batch, shoal_render_mesh, 1);
            shoal_render_mesh tight = loose;
            if (!is_seen(stage, view, matrix->m, MARGIN, &loose)) continue;
            add(allowed, matrix, loose);
            if (is_seen(stage, view, matrix->m, -MARGIN, &tight))
                add(tight.mesh == loose.mesh ? required : allowed, matrix, tight);
        }
    }
}

static void collect(const shoal_draw_list *list, Instances *drawn) {
    for (uint32_t i = 0; i < list->draw_count; i++) {
        const shoal_draw *draw = &list->draws[i];
        assert_true(draw->count > 0);
        assert_ptr_equal(draw->matrices, list->matrices + drawn->count);
        if (i) assert_true(key_of(draw[-1].mesh) < key_of(draw->mesh));
        for (uint32_t row = 0; row < draw->count; row++)
            add(drawn, &draw->matrices[row], draw->mesh);
    }
    assert_int_equal(list->entities_drawn, drawn->count);
}

shoal_draw_list cull_and_check(Stage *stage, const shoal_view_desc *view) {
    const uint64_t hash = shoal_world_hash(stage->world);
    shoal_draw_list list;
    assert_ok(shoal_renderer_cull(stage->renderer, view, &list));
    assert_int_equal(shoal_world_hash(stage->world), hash);
    assert_int_equal(list.entities_drawn + list.entities_culled,
                     shoal_query_count(stage->world, stage->drawable));

    static Instances required, allowed, drawn;
    required.count = allowed.count = drawn.count = 0;
    foresee(stage, view, &required, &allowed);
    collect(&list, &drawn);
    Instances *const all[] = {&required, &allowed, &drawn};
    for (uint32_t i = 0; i < LENGTH(all); i++)
        qsort(all[i]->items, all[i]->count, sizeof(Instance), compare_instances);
    assert_int_equal(count_missing(&required, &drawn), 0);
    assert_int_equal(count_missing(&drawn, &allowed), 0);
    return list;
}
