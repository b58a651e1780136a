/* A font of capitals, made of straight strokes. */
#ifndef VIEWER_FONT_H
#define VIEWER_FONT_H

enum { VIEWER_GLYPH_WIDTH = 4, VIEWER_GLYPH_HEIGHT = 8 };

/** Paths with spaces between them. A path is two or more points, and a point is two digits: right
 *  and down from the top left. What is not printable ASCII gives a question mark. */
const char *viewer_glyph(char character);

#endif
