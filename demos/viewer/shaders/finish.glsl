// The scene with its glow, shafts of light, darker corners and tint.
#ifndef VERTEX
uniform sampler2D first_image, second_image;

// Rays fan out from a point overhead, so their brightness depends on the bearing around it.
float shaft_brightness(vec3 ray) {
    vec3 axis = normalize(sun_direction + vec3(0, 1.2, 0));
    float along = dot(ray, axis);
    vec2 bearing = normalize((ray - along * axis).xz + 1e-5);
    float wide = noise(bearing * 7.0 + 0.11 * seconds);
    float narrow = noise(bearing * 23.0 - 0.23 * seconds);
    float rays = smoothstep(0.35, 1.0, 0.62 * wide + 0.38 * narrow);
    return rays * smoothstep(-0.55, 0.6, along) * (1.0 - smoothstep(0.85, 1.0, along));
}

void main() {
    vec3 colour = texelFetch(first_image, ivec2(gl_FragCoord.xy), 0).rgb;
    vec3 added = 0.75 * texture(second_image, clip * 0.5 + 0.5).rgb;
#ifdef SHAFTS
    added += 0.42 * shafts * shaft_brightness(ray_through(clip)) * mix(sun, sky_light, 0.4);
#endif
    colour += added * (1.0 - colour);
    colour *= 1.0 - 0.055 * dot(clip, clip) * dot(clip, clip);
    float dither = (random(ivec3(gl_FragCoord.xy, 0)) - 0.5) / 160.0;
    pixel = vec4(mix(colour, tint.rgb, tint.a) + dither, 1);
}
#endif
