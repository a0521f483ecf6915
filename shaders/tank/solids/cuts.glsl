// Reads how the solids cut the cells, but for the thin ones. Call these only if hasSolids().
#ifndef CUTS_GLSL
#define CUTS_GLSL

#ifndef CUTS_ACCESS
#define CUTS_ACCESS readonly
#endif
BUFFER(26, CUTS_ACCESS, Cut, cuts);

/// A kernel may clear it while it works on a block that no solid is near, and then reads no cuts.
bool mayMeetSolids = true;

bool hasSolids()
{
    return params.solidCount != 0 && mayMeetSolids;
}

int nearestBody(int cell)
{
    return int(cuts[cell].faces >> 24);
}

/// The area of the solids' surface in a cell, as a vector that points into them.
vec3 solidArea(int cell)
{
    vec3 area = sharesOf(cuts[cell].faces);
    for (int axis = 0; axis < 3; ++axis)
        area[axis] -= sharesOf(cuts[cellAfter(cell, axis)].faces)[axis];
    return area;
}

/// Unlike the rest, it is valid in any tank.
float openVolumeOf(int cell)
{
    return hasSolids() ? cuts[cell].openVolume : 1.0;
}

/// The most that still water's pressure on the surface can exceed that at a centre inside the solid. Valid in
/// any tank.
float weightToWall(int cell)
{
    return hasSolids() ? length(params.gravity.xyz) * max(-cuts[cell].clearance, 0.0) : 0.0;
}
#endif
