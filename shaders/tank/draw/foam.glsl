// What the flecks add up to in each pixel. The sums are integers, so their order doesn't matter.

layout(std140, binding = 5) uniform FleckLookBlock
{
    vec4 fleckLook; ///< a fleck's radius in cells, and its opacity
};
BUFFER(6, , uint, covers);

/// Planes of `covers`: the optical depth of the flecks in the open, that of those behind water, and the
/// latter times the share of light that the water takes.
const int kOpenCover = 0;
const int kSunkCover = 1;
const int kDimmedCover = 2;
const float kCoverUnit = 4096.0;

int coverIndex(int plane, ivec2 pixel)
{
    return pixel.x + stage.size.x * (pixel.y + stage.size.y * plane);
}

/// For each cell of water, in the colour that passes best.
float dimmingRate()
{
    return min(stage.absorption.r, min(stage.absorption.g, stage.absorption.b)) + stage.haze.w + 1e-4;
}
