/* A flat demo's board. It stays in a texture, and only its changed rectangles are sent again. */
#include "painter.h"

#include <math.h>
#include <stdlib.h>

static bool create_texture(viewer_painter *painter, const demo_canvas *canvas) {
    demo_run *run = &painter->session->run;
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    if (canvas->width > (uint32_t)longest || canvas->height > (uint32_t)longest)
        return demo_fail(run, "a window can show up to %d cells a side, not %ux%u; use --headless",
                         longest, canvas->width, canvas->height);
    void *empty = calloc(canvas->width, canvas->height);
    if (!empty) return demo_fail(run, "out of memory for the board's picture");
    painter->canvas = viewer_texture_create(GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, (GLsizei)canvas->width, (GLsizei)canvas->height, 0,
                 GL_RED, GL_UNSIGNED_BYTE, empty);
    free(empty);
    return true;
}

static void send_changes(const demo_canvas *canvas) {
    glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)canvas->width);
    for (uint32_t i = 0; i < canvas->change_count; i++) {
        const demo_rectangle area = canvas->changes[i];
        glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)area.x, (GLint)area.y, (GLsizei)area.width,
                        (GLsizei)area.height, GL_RED, GL_UNSIGNED_BYTE,
                        canvas->cells + (size_t)area.y * canvas->width + area.x);
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void viewer_paint_canvas(viewer_painter *painter) {
    const demo_canvas *canvas = &painter->session->run.picture.canvas;
    const demo_steering *steering = &painter->session->steering;
    const viewer_target *target = &painter->targets.scene;
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (!painter->canvas && !create_texture(painter, canvas)) return;
    glBindTexture(GL_TEXTURE_2D, painter->canvas);
    send_changes(canvas);

    /* Without steering, the whole board just fits. */
    const float width = (float)canvas->width, height = (float)canvas->height;
    const float cells_per_pixel =
        fmaxf(width / (float)target->width, height / (float)target->height);
    const float cells_high = cells_per_pixel * (float)target->height;
    viewer_target_bind(target);
    viewer_fill(painter, VIEWER_CANVAS, 0,
                &(viewer_settings){{width / 2 + steering->shift[0] * cells_high,
                                    height / 2 + steering->shift[1] * cells_high,
                                    cells_per_pixel * exp2f(-steering->zoom)}});
}
