/* The demo's camera with the user's steering added, and the views that follow from it. */
#ifndef DEMO_CAMERA_H
#define DEMO_CAMERA_H

#include "input.h"
#include "picture.h"

#include <shoal/render.h>

enum { DEMO_SHADOW_TEXELS = 2048 };

/* What the user has done to the camera. All zero is nothing. */
typedef struct demo_steering {
    float yaw, pitch; /* radians, about the target */
    float zoom;       /* doublings */
    float shift[3];   /* in world units; over a canvas, right and down in heights of the window */
} demo_steering;

typedef struct demo_views {
    shoal_view_desc camera, sun;
    /* The ray through clip position x, y is forward + x * right + y * up. */
    float forward[3], right[3], up[3];
} demo_views;

void demo_steer_camera(demo_steering *steering, const demo_input *input, const demo_camera *camera,
                       const demo_views *views, float seconds);
void demo_steer_canvas(demo_steering *steering, const demo_input *input, float seconds);

demo_views demo_find_views(const demo_picture *picture, const demo_steering *steering,
                           float aspect);

#endif
