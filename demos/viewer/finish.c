/* From the scene to the finished picture, by way of the glow. */
#include "painter.h"

static void filter(viewer_painter *painter, const viewer_target *from, const viewer_target *to,
                   unsigned features, viewer_settings stride) {
    viewer_target_bind(to);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    viewer_fill(painter, VIEWER_BLUR, features, &stride);
}

void viewer_paint_finish(viewer_painter *painter) {
    const viewer_targets *targets = &painter->targets;
    const viewer_target *glow = targets->glow;
    filter(painter, &targets->scene, &glow[0], VIEWER_GATHER, (viewer_settings){{0}});
    filter(painter, &glow[0], &glow[1], 0, (viewer_settings){{1.4f, 0}});
    filter(painter, &glow[1], &glow[0], 0, (viewer_settings){{0, 1.4f}});

    viewer_target_bind(&targets->finished);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, glow[0].texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, targets->scene.texture);
    const bool has_shafts = painter->session->run.picture.lighting.shafts > 0;
    viewer_fill(painter, VIEWER_FINISH, has_shafts ? VIEWER_SHAFTS : 0, NULL);
}
