// One step of the glow: with GATHER, shrinks what glows; without, blurs it along one axis.
#define stride settings[0].xy

#ifndef VERTEX
uniform sampler2D first_image;

void main() {
    vec2 at = clip * 0.5 + 0.5, texel = 1.0 / vec2(textureSize(first_image, 0));
    vec3 sum = vec3(0);
#ifdef GATHER
    for (int i = 0; i < 4; i++) {
        vec4 found = texture(first_image, at + (vec2(i & 1, i >> 1) * 2.0 - 1.0) * texel);
        sum += found.rgb * found.a / 4.0;
    }
#else
    const float weights[5] = float[](0.25, 0.17, 0.105, 0.065, 0.035);
    for (int i = -4; i <= 4; i++)
        sum += weights[abs(i)] * texture(first_image, at + float(i) * stride * texel).rgb;
#endif
    pixel = vec4(sum, 1);
}
#endif
