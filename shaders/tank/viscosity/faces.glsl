// The viscous solve (Batty and Bridson 2008). It finds the change x of each face's trial velocity u, for
// which
//
//     m·x + D (u + x − w) + L (u + x) = 0,
//
// where m is the face's mass, D the drag of a wall with the velocity w, and L the operator of the stress.
// That comes from the energy of the strain in the cells and on their edges, each weighed by its share of
// water. So the surface is free of stress, and rigid motion has none. The trial velocity has the last
// substep's pressure in it, which the pressure solve then only has to correct.
#ifndef FACES_GLSL
#define FACES_GLSL

/// Each cell's share of water, and the viscosity of its eddies in the unit of Params::diffusion.
BUFFER(51, , vec2, wetness);
BUFFER(52, , StressFace, stressFaces);
/// A face's weights towards the one before it along each axis, and as w its mass with its drag. For the
/// preconditioner each component stands alone, and has coarser levels.
BUFFER(53, , vec4, stressRows);
/// What a Jacobi step changes a face by for each unit of its residual. Zero unless it is solved for.
BUFFER(54, , float, gains);

const float kJacobiShare = 0.8;

bool isSolvedFor(int axis, int cell)
{
    return stressFaces[planeIndex(axis, cell)].mass > 0.0;
}
#endif
