// What every kernel needs.

/// Declares the array `name`, which C++ binds by that name.
#define BUFFER(slot, access, type, name)                                                                     \
    layout(std430, binding = slot) access buffer name##Block                                                 \
    {                                                                                                        \
        type name[];                                                                                         \
    }

/// Undoes the folding of a dispatch that is too long for one dimension.
uint groupIndex()
{
    return gl_WorkGroupID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x;
}

uint groupCount()
{
    return gl_NumWorkGroups.x * gl_NumWorkGroups.y;
}

/// The point of a box of `size` that has this index, with x running fastest.
ivec3 unflatten(uint index, ivec3 size)
{
    uint row = index / uint(size.x);
    return ivec3(index - row * uint(size.x), row % uint(size.y), row / uint(size.y));
}

int flatten(ivec3 point, ivec3 size)
{
    return point.x + size.x * (point.y + size.y * point.z);
}

/// Every bit of the result depends on every bit of the argument.
uint mixBits(uint bits)
{
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return bits ^ (bits >> 16);
}
