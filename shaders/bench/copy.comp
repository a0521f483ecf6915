// Copies a buffer, to show how fast the device moves bytes. A transfer command is several times slower on
// some.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../kernel.glsl"

layout(local_size_x = 256) in;

BUFFER(0, readonly, uvec4, source);
BUFFER(1, writeonly, uvec4, target);

void main()
{
    for (uint i = groupIndex() * 256 + gl_LocalInvocationIndex; i < source.length(); i += groupCount() * 256)
        target[i] = source[i];
}
