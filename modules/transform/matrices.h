/* The arithmetic. It is plain C in a fixed order, which compilers vectorise, because cglm's fuses
 * multiply-adds on some processors, and matrices count in the world's hash. */
#ifndef SHOAL_TRANSFORM_MATRICES_H
#define SHOAL_TRANSFORM_MATRICES_H

#include <shoal/transform.h>

static const shoal_position no_translation = {{0, 0, 0}};
static const shoal_rotation no_rotation = {{0, 0, 0, 1}};
static const shoal_scale no_scaling = {{1, 1, 1}};
static const shoal_matrix identity = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};

/* Scales, then rotates, then translates. */
static inline shoal_matrix compose(const shoal_position *position, const shoal_rotation *rotation,
                                   const shoal_scale *scale) {
    const float *p = position->xyz, *s = scale->xyz;
    const float x = rotation->xyzw[0], y = rotation->xyzw[1], z = rotation->xyzw[2];
    const float w = rotation->xyzw[3];
    const float xx = x * (x + x), yy = y * (y + y), zz = z * (z + z);
    const float xy = x * (y + y), xz = x * (z + z), yz = y * (z + z);
    const float wx = w * (x + x), wy = w * (y + y), wz = w * (z + z);
    /* clang-format off */
    return (shoal_matrix){{
        (1 - (yy + zz)) * s[0], (xy + wz) * s[0],       (xz - wy) * s[0],       0,
        (xy - wz) * s[1],       (1 - (xx + zz)) * s[1], (yz + wx) * s[1],       0,
        (xz + wy) * s[2],       (yz - wx) * s[2],       (1 - (xx + yy)) * s[2], 0,
        p[0],                   p[1],                   p[2],                   1}};
    /* clang-format on */
}

/* `local` is from compose, so its last row is known. Working on copies lets the compiler take a
 * column at a time. */
static inline void multiply(const shoal_matrix *parent, const shoal_matrix *local,
                            shoal_matrix *product) {
    const float *a = parent->m, *b = local->m;
    shoal_matrix result;
    for (int column = 0; column < 16; column += 4) {
        for (int row = 0; row < 4; row++) {
            const float sum =
                a[row] * b[column] + a[4 + row] * b[column + 1] + a[8 + row] * b[column + 2];
            result.m[column + row] = column == 12 ? sum + a[12 + row] : sum;
        }
    }
    for (int i = 0; i < 16; i++) product->m[i] = result.m[i];
}

#endif
