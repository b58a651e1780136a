// A board of cells: bright tiles when they are near, and their average when they are far.
#define centre settings[0].xy
#define cells_per_pixel settings[0].z

#ifndef VERTEX
uniform sampler2D first_image;

const vec3 empty = vec3(0.035, 0.045, 0.09);

vec4 colour_of(vec2 at) {
    ivec2 size = textureSize(first_image, 0);
    if (any(lessThan(at, vec2(0))) || any(greaterThanEqual(at, vec2(size))))
        return vec4(0.4 * empty, 0);
    float value = texelFetch(first_image, ivec2(at), 0).r;
    if (value == 1.0) return vec4(0.62, 1.0, 0.9, 0.9);
    vec3 trace = mix(empty, vec3(0.08, 0.19, 0.5), sqrt(min(value / 0.25, 1.0)));
    trace = mix(trace, vec3(0.45, 0.17, 0.64), smoothstep(0.2, 0.6, value));
    return vec4(mix(trace, vec3(0.9, 0.33, 0.42), smoothstep(0.55, 0.9, value)), 0.25 * value);
}

void main() {
    vec2 at = centre + clip * vec2(width, -height) * 0.5 * cells_per_pixel;
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; i++)
        sum += colour_of(at + (vec2(i & 1, i >> 1) - 0.5) * 0.5 * cells_per_pixel);
    float outside = length(max(abs(fract(at) - 0.5) - 0.26, 0.0)) - 0.18;
    float gap = clamp(outside / cells_per_pixel + 0.5, 0.0, 1.0);
    pixel = mix(sum / 4.0, vec4(0.4 * empty, 0),
                gap * (1.0 - smoothstep(0.12, 0.3, cells_per_pixel)));
}
#endif
