/* Keys and the mouse, without a window system. */
#ifndef DEMO_INPUT_H
#define DEMO_INPUT_H

#include <stdbool.h>

/** Any other key is its unshifted ASCII character, such as 'r' or ' '. The harness takes Escape,
 *  'p', 'n', 'c', 'h', '=' and '-', and 'w', 'a', 's', 'd', 'q' and 'e' unless the camera is
 *  `anchored`. */
enum {
    DEMO_KEY_BACKSPACE = '\b',
    DEMO_KEY_ENTER = '\r',
    DEMO_KEY_ESCAPE = 27,
    DEMO_KEY_LEFT = 128,
    DEMO_KEY_RIGHT,
    DEMO_KEY_UP,
    DEMO_KEY_DOWN,
    DEMO_KEYS
};

typedef struct demo_input {
    bool pressed[DEMO_KEYS]; /**< Went down, even if it has come up again. */
    bool held[DEMO_KEYS];    /**< Is down, or was pressed. */
    float drag[2];           /**< With a button down, right and down, in heights of the window. */
    float wheel;             /**< Notches away from the user. */
    bool quit;
} demo_input;

#endif
