// Places, turns, shrinks and colours a tile. An instance is a whole row: software Vulkan pays for each one.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "tile_params.h"

layout(std140, binding = 0) uniform TileBlock
{
    TileParams params;
};

layout(std430, binding = 1) readonly buffer MotionBlock
{
    vec4 motions[]; // offset and velocity
};

layout(std430, binding = 2) readonly buffer LetterBlock
{
    int letters[]; // the cell of each character of the text
};

layout(location = 0) out vec2 at;
layout(location = 1) out vec4 texel;
layout(location = 2) flat out vec3 box;
layout(location = 3) flat out vec4 color; // and its place on the ramp

void main()
{
    const vec2 kCorners[6] = {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1)};
    ivec2 tile = ivec2(gl_VertexIndex / 6, gl_InstanceIndex);
    int index = tile.y * params.tiles.x + tile.x;
    vec2 offset = motions[index].xy / params.offsetRange;
    vec2 velocity = motions[index].zw / params.speedRange;

    // The ramp climbs fastest near home, so that faint ripples show.
    float height = 1.0 - pow(1.0 - min(length(offset), 0.999), 1.6);
    int level = int(height * (kRampSteps - 1) + 0.5);
    color = vec4(params.ramp[level].rgb, float(level) / (kRampSteps - 1));

    float angle = params.tilt * clamp(dot(offset + 0.5 * velocity, vec2(0.8, 0.6)), -1.0, 1.0);
    float scale = 1.0 - params.shrink * min(length(velocity), 1.0);
    box = vec3(params.halfSize, params.cornerRadius) * scale;
    at = kCorners[gl_VertexIndex % 6] * (box.xy + 0.5); // with room for the soft edge

    ivec2 cell = tile;
    if (params.letterCount > 0) {
        int letter = letters[index % params.letterCount];
        cell = ivec2(letter % params.cells.x, letter / params.cells.x);
    }
    vec2 share = (cell + 0.5 + at / (params.cellSide * max(scale, 0.01))) / params.cells;
    texel = vec4(share * params.artSize, params.artSize);

    vec2 centre = params.firstHome + tile * params.pitch + motions[index].xy * params.side;
    vec2 pixel = centre + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * at;
    gl_Position = vec4(pixel * params.clipFromPixel - sign(params.clipFromPixel), 0, 1);
}
