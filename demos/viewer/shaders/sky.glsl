// What lies behind everything: the sun among thin clouds, or the surface seen from under water.
#ifndef VERTEX
void main() {
    vec3 ray = ray_through(clip), light = backdrop(ray);
    vec2 overhead = ray.xz / (max(ray.y, 0.0) + 0.12);
    float disc = sun_disc * smoothstep(0.99935, 0.9996, dot(ray, sun_direction));
#ifdef SHAFTS
    light += shafts * 0.3 * smoothstep(0.2, 0.9, ray.y) * to_linear(sun) *
             caustic_net(6.0 * overhead);
#else
    vec2 at = overhead * vec2(1.1, 1.9) + 0.015 * seconds;
    float cover = 0.55 * noise(at) + 0.3 * noise(2.3 * at) + 0.15 * noise(5.9 * at);
    vec3 cloud = 0.8 * backdrop(normalize(vec3(ray.x, 0.03, ray.z))) + 0.22 * to_linear(sun);
    light = mix(light, cloud,
                0.75 * sun_disc * smoothstep(0.5, 0.8, cover) * smoothstep(0.03, 0.22, ray.y));
#endif
    pixel = vec4(tone_map(light + 5.0 * disc * to_linear(sun)), disc);
}
#endif
