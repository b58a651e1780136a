// Strokes and boxes with round corners, in pixels from the top left.
flat passed vec4 ends, ink;
flat passed vec2 radius_and_filled;
passed vec2 at;

#ifdef VERTEX
layout(location = 0) in vec4 shape_ends;
layout(location = 1) in vec4 shape_ink;
layout(location = 2) in vec2 shape_style;

void main() {
    ends = shape_ends;
    ink = shape_ink;
    radius_and_filled = shape_style;
    float margin = shape_style.x + 1.0;
    at = mix(min(ends.xy, ends.zw) - margin, max(ends.xy, ends.zw) + margin,
             vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4((at / vec2(width, height) * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
#else
void main() {
    vec2 span = ends.zw - ends.xy;
    float along = clamp(dot(at - ends.xy, span) / max(dot(span, span), 1e-6), 0.0, 1.0);
    vec2 nearest = radius_and_filled.y > 0.0 ? min(max(at, ends.xy), ends.zw)
                                             : ends.xy + along * span;
    float cover = clamp(radius_and_filled.x - distance(at, nearest) + 0.5, 0.0, 1.0);
    pixel = vec4(ink.rgb, ink.a * cover);
}
#endif
