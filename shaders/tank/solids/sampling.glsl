// Measures the open space that a cell's scatter reaches, which is a cube two cells across. It is cut into 4×4
// upright columns of eight layers. Neighbouring cells share these pieces, so they agree on the face between
// them.
#include "bodies.glsl"

/// Up to four bodies that reach this thread's cell, a byte each. Those that move no water stand first.
uint nearBodies;
int nearCount;

int nearBody(int i)
{
    return int(bitfieldExtract(nearBodies, 8 * i, 8));
}

void findNearBodies(vec3 centre, float reach, uint nearest)
{
    nearBodies = 0;
    nearCount = 0;
    int roomForOthers = 3;
    FOR_EACH_NEAR_SOLID(body)
    {
        if (body != nearest && (roomForOthers == 0 || isThin(body) || !mayBeWithin(body, centre, reach) ||
                                distanceTo(body, centre) >= reach))
            continue;
        roomForOthers -= int(body != nearest);
        nearBodies =
            bodies[body].velocity.w == 0.0 ? nearBodies << 8 | body : nearBodies | body << 8 * nearCount;
        ++nearCount;
    }
}

/// Along the columns' own axes, of which the last is up. Each matrix has a column for the low faces and the
/// high ones.
struct Space
{
    mat2x4 layers; ///< as in Cut
    float volume;  ///< of the cell itself
    mat2x3 faces;
    mat2x3 flux;   ///< of the bodies, through the parts of the faces that they close
    vec3 areas[4]; ///< of each near body's surface, pointing out of it
};

mat3 columnAxes()
{
    return mat3(mat3(1)[(params.up.w + 1) % 3], mat3(1)[(params.up.w + 2) % 3], vec3(params.up.xyz));
}

/// For the eight pieces of a column: how deep their middles lie in a body, in their own thickness across its
/// surface, and how upright that surface is.
void findDepths(int body, vec3 middle, out mat2x4 depths, out mat2x4 upright)
{
    depths = upright = mat2x4(0);
    float below = 0.0;
    [[dont_unroll]] for (int i = 0; i <= 4; ++i) {
        vec3 place = middle + (0.5 * i - 1.0) * vec3(params.up.xyz);
        float apart = distanceTo(body, mirroredIntoTank(place));
        float rise = 2.0 * (apart - below);
        float across = max(1.0 - rise * rise, 0.0);
        vec2 pair = -mix(vec2(below), vec2(apart), vec2(0.25, 0.75)) *
                    inversesqrt(0.25 * across + 0.0625 * rise * rise);
        depths = mat2x4(depths[0].zw, depths[1].xy, depths[1].zw, pair);
        upright = mat2x4(upright[0].zw, upright[1].xy, upright[1].zw, vec2(across));
        below = apart;
    }
}

/// The share of a piece that a body closes, and the same blurred over the pieces beside it. The faces take
/// the second: with the first, a towed body would seem to jerk from piece to piece, and its load would hum.
vec2 closedShares(float depth)
{
    float near = clamp(depth, -1.0, 1.0);
    return vec2(clamp(0.5 + depth, 0.0, 1.0), 0.5 + near - 0.5 * near * abs(near));
}

/// The weights of a piece in the low faces and the high ones. A face's is the slope of the scatter's across
/// it.
mat2x3 faceWeights(vec3 offset)
{
    vec3 tent = 1.0 - abs(offset);
    vec3 weights = tent.yzx * tent.zxy / 16.0;
    return mat2x3(weights * step(offset, vec3(0)), weights * step(vec3(0), offset));
}

/// `normal` is the nearest body's. Each body closes what those before it have left open. As the still ones
/// come first, a piston sweeps just its bore.
Space sampleSpace(ivec3 cell, vec3 normal)
{
    mat3 axes = columnAxes();
    vec2 sideways = (normal * axes).xy / max(length((normal * axes).xy), 0.3);
    Space space = Space(mat2x4(vec4(1), vec4(1)), 1.0, mat2x3(vec3(1), vec3(1)), mat2x3(0),
                        vec3[](vec3(0), vec3(0), vec3(0), vec3(0)));
    [[dont_unroll]] for (int column = 0; column < 16; ++column) {
        vec2 offset = 0.5 * vec2(column % 4, column / 4) - 0.75;
        vec3 middle = vec3(cell) + 0.5 + axes * vec3(offset, 0);
        vec2 open[8];
        for (int layer = 0; layer < 8; ++layer)
            open[layer] = vec2(1);
        for (int i = 0; i < nearCount; ++i) {
            int body = nearBody(i);
            mat2x4 depths;
            mat2x4 upright;
            findDepths(body, middle, depths, upright);
            vec3 velocity = surfaceVelocity(body, middle, vec3(0)) * axes;
            vec3 shear = cross(bodies[body].spin.xyz, axes[2]) * axes;
            mat2x3 faces = mat2x3(0);
            for (int layer = 0; layer < 8; ++layer) {
                vec3 piece = vec3(offset, 0.25 * layer - 0.875);
                vec2 shares = min(closedShares(depths[layer / 4][layer % 4]), open[layer]);
                float share = shares.x;
                open[layer] -= shares;
                // The closed part of a piece lies off its middle.
                vec2 tent =
                    1.0 - abs(offset - 0.25 * (1.0 - share) * upright[layer / 4][layer % 4] * sideways);
                space.layers[layer / 4][layer % 4] -= share * tent.x * tent.y / 4.0;
                space.volume -= all(lessThan(abs(piece), vec3(0.5))) ? share / 16.0 : 0.0;
                mat2x3 weights = shares.y * faceWeights(piece);
                vec3 moving = velocity + piece.z * shear;
                faces += weights;
                space.flux += matrixCompMult(weights, mat2x3(moving, moving));
            }
            space.faces -= faces;
            space.areas[i] += faces[0] - faces[1];
        }
    }
    return space;
}
