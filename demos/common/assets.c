/* What a demo gives to be shown: meshes, materials and text. */
#include "session.h"

#include <cglm/cglm.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool check_id(demo_run *run, const char *kind, uint32_t id) {
    return id < DEMO_MAX_ASSETS ||
           demo_fail(run, "%s %u is past the limit of %d", kind, id, DEMO_MAX_ASSETS - 1);
}

static void find_sphere(const demo_mesh *mesh, shoal_mesh_desc *desc) {
    vec3 box[2];
    glm_aabb_invalidate(box);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        glm_vec3_minv(box[0], mesh->vertices[i].position, box[0]);
        glm_vec3_maxv(box[1], mesh->vertices[i].position, box[1]);
    }
    glm_aabb_center(box, desc->centre);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        desc->radius =
            fmaxf(desc->radius, glm_vec3_distance(desc->centre, mesh->vertices[i].position));
}

bool demo_set_mesh(demo_run *run, uint32_t id, demo_mesh *mesh, const shoal_mesh_desc *desc) {
    if (!check_id(run, "mesh", id)) {
        demo_mesh_destroy(mesh);
        return false;
    }
    demo_mesh *kept = &demo_session_of(run)->meshes[id];
    demo_mesh_destroy(kept);
    *kept = *mesh;
    *mesh = (demo_mesh){0};
    if (kept->out_of_memory) return demo_fail(run, "out of memory for mesh %u", id);
    if (!kept->index_count) return demo_fail(run, "mesh %u has no triangles", id);
    shoal_mesh_desc described = desc ? *desc : (shoal_mesh_desc){0};
    if (described.radius == 0) find_sphere(kept, &described);
    return shoal_renderer_set_mesh(run->renderer, id, &described) == SHOAL_OK;
}

bool demo_set_material(demo_run *run, uint32_t id, demo_material material) {
    if (!check_id(run, "material", id)) return false;
    demo_session_of(run)->materials[id] = material;
    return true;
}

void demo_print(demo_run *run, const char *format, ...) {
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const size_t used = strlen(run->picture.lines);
    snprintf(run->picture.lines + used, sizeof run->picture.lines - used, "%s\n", line);
}
