// A few faces of a block take far longer than the rest, and lie in few of its cells. A group lists them, and
// shares them out evenly, so that no thread has three while others have none.

shared uint hardFaceCount;
shared uint hardFaces[3 * kGroupSize];

/// Every thread must call it, with a bit for each of its cell's faces that is hard.
uint listHardFaces(uint axes)
{
    barrier();
    if (THREAD == 0)
        hardFaceCount = 0;
    barrier();
    [[unroll]] for (int axis = 0; axis < 3; ++axis)
        if ((axes >> axis & 1) != 0)
            hardFaces[atomicAdd(hardFaceCount, 1)] = THREAD * 4 + axis;
    barrier();
    return hardFaceCount;
}

/// Within FOR_EACH_NEAR_CELL(own). `face` has the cell, and the axis as w.
#define FOR_EACH_HARD_FACE(face, own, axes)                                                                  \
    [[dont_unroll]] for (uint listed = listHardFaces(axes), i = THREAD; i < listed; i += kGroupSize)         \
        for (ivec4 face = ivec4(cellOfBlock(own - cellOfBlock(ivec3(0), THREAD), hardFaces[i] / 4),          \
                                hardFaces[i] % 4);                                                           \
             face.w >= 0; face.w = -1)
