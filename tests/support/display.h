/* A private X server, for tests that open a window. Register such tests only `if(NOT
 * SHOAL_SANITIZE)`: Mesa leaks and races. */
#ifndef TESTS_SUPPORT_DISPLAY_H
#define TESTS_SUPPORT_DISPLAY_H

#include "process.h"

/** Group set-up and tear-down: a scratch directory, and Xvfb on a free display, which the programs
 *  started from then on use. Without Xvfb the group fails. */
int enter_display(void **unused);
int leave_display(void **unused);

/** Waits for the window with this title to show, and gives it the keyboard and the pointer. A
 *  demo's title is its program's name. */
void focus_window(const char *title);

/** Real input events: `commands` are xdotool's, such as "key p n" or "keydown r sleep 1 keyup r".
 */
void send_input(const char *commands);

#endif
