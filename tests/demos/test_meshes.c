#include "common/mesh.h"
#include "support/check.h"

#include <cglm/cglm.h>

/* Negative if the triangles face inwards, and wrong if any are missing. Every normal must be on its
 * triangle's outer side. Destroys the mesh. */
static float volume_of(demo_mesh *mesh) {
    float volume = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        demo_vertex *corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            assert_true(mesh->indices[i + k] < mesh->vertex_count);
            corners[k] = &mesh->vertices[mesh->indices[i + k]];
        }
        vec3 first, second, outwards;
        glm_vec3_sub(corners[1]->position, corners[0]->position, first);
        glm_vec3_sub(corners[2]->position, corners[0]->position, second);
        glm_vec3_cross(first, second, outwards);
        for (int k = 0; k < 3; k++) assert_true(glm_vec3_dot(outwards, corners[k]->normal) > 0);
        volume += glm_vec3_dot(corners[0]->position, outwards) / 6;
    }
    demo_mesh_destroy(mesh);
    return volume;
}

static void shapes_are_closed_and_face_outwards(void **unused) {
    (void)unused;
    static void (*const shapes[])(demo_mesh *, demo_part) = {demo_mesh_box, demo_mesh_cylinder,
                                                             demo_mesh_sphere, demo_mesh_cone};
    const float volumes[] = {1, GLM_PIf / 4, GLM_PIf / 6, GLM_PIf / 12};
    for (size_t i = 0; i < 2 * LENGTH(shapes); i++) {
        demo_mesh mesh = {0};
        shapes[i / 2](&mesh, (demo_part){.at = {1, 2, 3},
                                         .size = {2, 0, 3},
                                         .turn = {20, 50, 70},
                                         .sides = 64,
                                         .faceted = i % 2});
        const float volume = volume_of(&mesh) / 6;
        assert_true(fabsf(volume - volumes[i / 2]) < .005f);
    }
}

static void a_part_turns_about_x_and_then_y(void **unused) {
    (void)unused;
    demo_mesh mesh = {0};
    demo_mesh_cone(&mesh, (demo_part){.at = {0, 1, 0}, .size = {1, 4, 1}, .turn = {90, 90, 0}});
    assert_true(glm_vec3_distance(mesh.vertices[mesh.vertex_count - 1].position, (vec3){2, 1, 0}) <
                1e-5f);
    demo_mesh_destroy(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_closed_and_face_outwards),
        cmocka_unit_test(a_part_turns_about_x_and_then_y),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
