// Free bodies in the pressure solve (Batty, Bertails and Bridson 2007). J has the area of each body in each
// cell, and its moment. The pressure p gives a body the force Jᵀp, and its acceleration a drives Ja out of
// the cells. With the red cells eliminated, the black ones' equations become
//
//     (S + K W Kᵀ) p = b − K W f,    a = W (f + Kᵀp),
//
// where K is J with each red cell's share handed to the black ones round it, W is the body's mobility, and f
// is the force that is known. A group takes a patch, and a thread a pair of its cells.
#ifndef PATCHES_GLSL
#define PATCHES_GLSL
BUFFER(40, readonly, Patch, patches);
/// Each patch has six planes of K.
BUFFER(41, , float, jacobians);
/// For each block, its first patch. In one that has none, it is stale.
BUFFER(42, , int, firstPatches);
BUFFER(43, coherent, Response, responses);
BUFFER(44, readonly, Floater, floaters);

/// A force and a moment, or a velocity and a spin.
#define Six mat2x3
#define SIX_OF(values) Six(values[0], values[1], values[2], values[3], values[4], values[5])

float dotOfSix(Six a, Six b)
{
    return dot(a[0], b[0]) + dot(a[1], b[1]);
}

/// The number of a solid among the free bodies, or -1.
int floaterOf(int solid)
{
    return has(kFreeBodies) && uint(solid - floaters[0].solid) < floaters.length() ? solid - floaters[0].solid
                                                                                   : -1;
}

Six jacobianOf(int patchIndex)
{
    Six row;
    for (int i = 0; i < 6; ++i)
        row[i / 3][i % 3] = jacobians[(6 * patchIndex + i) * kGroupSize + THREAD];
    return row;
}

/// An area of 1 weighs this much in the matrix.
float areaWeight()
{
    return fullyOpen() / 255.0;
}

#define FOR_EACH_PATCH_OF(block_, index)                                                                     \
    for (int index = firstPatches[block_]; index < params.patchCount && patches[index].block == block_;      \
         ++index)

/// What the bodies' present accelerations add to the equation of the thread's black cell in a block.
float drivenOutOf(uint block)
{
    float driven = 0.0;
    FOR_EACH_PATCH_OF(block, i)
    driven += dotOfSix(jacobianOf(i), SIX_OF(responses[patches[i].floater].acceleration));
    return driven * areaWeight();
}
#endif
