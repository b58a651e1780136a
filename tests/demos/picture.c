#include "picture.h"

#include "support/process.h"

#include <png.h>

enum { WIDTH = 1280, HEIGHT = 720, FIRST_ROW = 400, LAST_ROW = 670, CLEAR_DIFFERENCE = 12 };

static uint8_t *read_grey(const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path)) fail_msg("%s: %s", path, image.message);
    assert_int_equal(image.width, WIDTH);
    assert_int_equal(image.height, HEIGHT);
    image.format = PNG_FORMAT_GRAY;
    uint8_t *pixels = malloc(PNG_IMAGE_SIZE(image));
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    return pixels;
}

static double compare(const char *path, const char *other_path, int shift) {
    uint8_t *one = read_grey(path), *other = read_grey(other_path);
    int differing = 0;
    for (int y = FIRST_ROW; y < LAST_ROW; y++)
        for (int x = shift; x < WIDTH; x++)
            differing += abs(one[y * WIDTH + x] - other[y * WIDTH + x - shift]) > CLEAR_DIFFERENCE;
    free(one);
    free(other);
    return (double)differing / (WIDTH * (LAST_ROW - FIRST_ROW));
}

double share_of_edges(const char *path) {
    return compare(path, path, 1);
}

double share_changed(const char *path, const char *other_path) {
    return compare(path, other_path, 0);
}
