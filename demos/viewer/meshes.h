/* The demo's meshes in OpenGL, and instanced draws of them. */
#ifndef VIEWER_MESHES_H
#define VIEWER_MESHES_H

#include "common/demo.h"

#include <epoxy/gl.h>

/* Start it as zero. */
typedef struct viewer_meshes {
    GLuint arrays[DEMO_MAX_ASSETS]; /* each made at its mesh's first draw */
    GLuint matrices;
} viewer_meshes;

/** Sends all of a list's matrices at once, for the draws that follow. */
void viewer_meshes_send(viewer_meshes *meshes, const shoal_draw_list *list);

/** One draw call, with the program in use. */
void viewer_meshes_draw(viewer_meshes *meshes, const demo_mesh *mesh, const shoal_draw_list *list,
                        const shoal_draw *draw);

/** Feeds a shader's input from floats in the bound array buffer, by vertex or by instance. */
void viewer_set_attribute(GLuint location, GLint floats, size_t stride, size_t offset,
                          bool by_instance);

#endif
