// Samples the content of a gpu::Texture, which may fill only its first corner. `at` and `size` are in texels.
// Beyond the content, its outermost texels repeat.

vec4 sampleAt(sampler2D image, vec2 at, vec2 size)
{
    return textureLod(image, clamp(at, vec2(0.5), size - 0.5) / vec2(textureSize(image, 0)), 0.0);
}

/// A volume holds floats, so it stops short of the last texel's centre. From there the filter would fetch the
/// unwritten texel beyond, and a weight of zero does not cancel a NaN.
vec4 sampleAt(sampler3D volume, vec3 at, vec3 size)
{
    return textureLod(volume, max(min(at, size - 0.505), 0.5) / vec3(textureSize(volume, 0)), 0.0);
}
