// Fills the pages that blocks share. A group takes each.
#version 450
#extension GL_GOOGLE_include_directive : require
#define PAGES_ACCESS
#include "../common.glsl"
#include "blank.glsl"
#include "links.glsl"

void main()
{
    int page = int(groupIndex()) * kBlockCells;
    FOR_SHARE_OF(side, 6)
    linkPage(page, int(side), page);
    FOR_SHARE_OF(i, kBlockCells)
    makeBlank(page + int(i), page == kAirPage, page != kPaddingPage, vec3(1), bvec3(true));
}
