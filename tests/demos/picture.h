/* Looks at screenshots. */
#ifndef TESTS_DEMOS_PICTURE_H
#define TESTS_DEMOS_PICTURE_H

/** A picture with a smaller share of edges is blank. */
#define BLANK_SHARE .005

/** The share of pixels that differ clearly from the one beside them, in the part of a 1280x720 PNG
 *  file where no text is ever drawn. A plain or smoothly shaded picture gives zero. */
double share_of_edges(const char *path);

/** The share of those pixels that differ clearly between two files. */
double share_changed(const char *path, const char *other_path);

#endif
