#include "meshes.h"

enum { POSITION, NORMAL, COLOUR_AND_GLOW, MODEL };

void viewer_set_attribute(GLuint location, GLint floats, size_t stride, size_t offset,
                          bool by_instance) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          (const void *)offset);
    glVertexAttribDivisor(location, by_instance);
}

static GLuint upload(const demo_mesh *mesh) {
    GLuint array = 0, buffers[2];
    const size_t stride = sizeof(demo_vertex);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * stride), mesh->vertices,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof *mesh->indices),
                 mesh->indices, GL_STATIC_DRAW);
    viewer_set_attribute(POSITION, 3, stride, offsetof(demo_vertex, position), false);
    viewer_set_attribute(NORMAL, 3, stride, offsetof(demo_vertex, normal), false);
    viewer_set_attribute(COLOUR_AND_GLOW, 4, stride, offsetof(demo_vertex, colour), false);
    return array;
}

void viewer_meshes_send(viewer_meshes *meshes, const shoal_draw_list *list) {
    if (!meshes->matrices) glGenBuffers(1, &meshes->matrices);
    glBindBuffer(GL_ARRAY_BUFFER, meshes->matrices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->entities_drawn * sizeof(shoal_matrix)),
                 list->matrices, GL_STREAM_DRAW);
}

void viewer_meshes_draw(viewer_meshes *meshes, const demo_mesh *mesh, const shoal_draw_list *list,
                        const shoal_draw *draw) {
    GLuint *array = &meshes->arrays[draw->mesh.mesh];
    if (!*array) *array = upload(mesh);
    glBindVertexArray(*array);
    /* OpenGL 3.3 has no base instance, so the attributes are pointed at the draw's matrices. */
    const size_t first = (size_t)(draw->matrices - list->matrices) * sizeof(shoal_matrix);
    glBindBuffer(GL_ARRAY_BUFFER, meshes->matrices);
    for (GLuint column = 0; column < 4; column++)
        viewer_set_attribute(MODEL + column, 4, sizeof(shoal_matrix),
                             first + column * sizeof(float[4]), true);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)draw->count);
}
