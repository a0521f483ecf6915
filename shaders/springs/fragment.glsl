// What the fragment shaders get from tile.vert.

layout(location = 0) in vec2 at;
layout(location = 1) in vec4 texel; // its place in the art, and the size of that
layout(location = 2) flat in vec3 box;
layout(location = 3) flat in vec4 color;
layout(location = 0) out vec4 result;

/// How much of a pixel the tile covers. `box` is its half size and its corners' radius.
float coverage()
{
    vec2 beyond = abs(at) - box.xy + box.z;
    float distance = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
    return clamp(0.5 - distance, 0.0, 1.0);
}
