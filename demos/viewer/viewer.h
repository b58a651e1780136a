/* The demos' window: SDL2 and OpenGL 3.3. Link `demo_viewer` and include "viewer/viewer.h". */
#ifndef VIEWER_H
#define VIEWER_H

#include "common/demo.h"

/** All of a demo's `main`. Returns the exit status. With --headless it starts neither SDL nor
 *  OpenGL. */
int viewer_main(const demo_desc *desc, int count, char **arguments);

#endif
