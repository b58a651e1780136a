/* The images that the passes draw into. */
#ifndef VIEWER_TARGETS_H
#define VIEWER_TARGETS_H

#include <epoxy/gl.h>
#include <stdbool.h>

typedef struct viewer_target {
    GLuint framebuffer, texture;
    int width, height;
} viewer_target;

typedef struct viewer_targets {
    viewer_target shadow;       /* depth from the sun */
    viewer_target multisampled; /* has `samples` in place of a texture */
    viewer_target scene, glow[2], finished;
    GLuint samples[2]; /* colour and depth */
} viewer_targets;

/** Makes the targets, or gives them a new size. Start them as zero. */
bool viewer_targets_fit(viewer_targets *targets, int width, int height);

void viewer_target_bind(const viewer_target *target);

/** To a framebuffer of the same size, where zero is the window's. */
void viewer_target_copy(const viewer_target *target, GLuint framebuffer);

/** A new, bound texture without mipmaps or wrapping. */
GLuint viewer_texture_create(GLint filter);

#endif
