#include "targets.h"

#include "common/camera.h"

enum { SAMPLES = 4, GLOW_SHRINK = 4 };

GLuint viewer_texture_create(GLint filter) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void viewer_target_bind(const viewer_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void viewer_target_copy(const viewer_target *target, GLuint framebuffer) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void resize(viewer_target *target, int width, int height) {
    if (!target->framebuffer) glGenFramebuffers(1, &target->framebuffer);
    target->width = width;
    target->height = height;
    viewer_target_bind(target);
}

static bool is_complete(void) {
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool fit_colour(viewer_target *target, int width, int height) {
    resize(target, width, height);
    glDeleteTextures(1, &target->texture);
    target->texture = viewer_texture_create(GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    return is_complete();
}

static bool fit_multisampled(viewer_targets *targets, int width, int height) {
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    resize(&targets->multisampled, width, height);
    if (!targets->samples[0]) glGenRenderbuffers(2, targets->samples);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, targets->samples[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, SAMPLES, formats[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  targets->samples[i]);
    }
    return is_complete();
}

static bool create_shadow(viewer_target *target) {
    resize(target, DEMO_SHADOW_TEXELS, DEMO_SHADOW_TEXELS);
    target->texture = viewer_texture_create(GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, target->width, target->height, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target->texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return is_complete();
}

bool viewer_targets_fit(viewer_targets *targets, int width, int height) {
    if (targets->scene.width == width && targets->scene.height == height) return true;
    const int glow_width = (width + GLOW_SHRINK - 1) / GLOW_SHRINK;
    const int glow_height = (height + GLOW_SHRINK - 1) / GLOW_SHRINK;
    return (targets->shadow.texture || create_shadow(&targets->shadow)) &&
           fit_multisampled(targets, width, height) && fit_colour(&targets->scene, width, height) &&
           fit_colour(&targets->glow[0], glow_width, glow_height) &&
           fit_colour(&targets->glow[1], glow_width, glow_height) &&
           fit_colour(&targets->finished, width, height);
}
