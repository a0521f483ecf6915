// The weights of the faces and of the centres are all straight between the points of one lattice of half
// cells. So a particle's eight whole weights on that give the rest exactly, and the tuned scatter sums only
// those.

/// The faces of a stretched last cell don't lie on that lattice.
bool weighsByHalves()
{
    return !has(kOddSize);
}

/// Added to a number of up to 2²², it rounds that to a whole one in its lowest bits. A card converts a float
/// eight times more slowly than it adds.
const float kRounder = 12582912.0;

float roundedProduct(float a, float b)
{
    precise float biased = fma(a, b, kRounder);
    precise float rounded = biased - kRounder;
    return rounded;
}

int wholeProduct(float a, float b)
{
    precise float biased = fma(a, b, kRounder);
    return floatBitsToInt(biased) - floatBitsToInt(kRounder);
}

struct Halves
{
    ivec3 first;
    float weights[8]; ///< each counts eight times, twice along each axis
};

Halves halvesAt(vec3 place)
{
    Halves halves;
    halves.first = ivec3(2.0 * place);
    precise vec3 fraction = 2.0 * place - vec3(halves.first);
    for (int corner = 0; corner < 8; ++corner)
        halves.weights[corner] = roundedProduct(cornerWeight(fraction, corner), params.weightUnit / 8.0);
    return halves;
}

/// A particle's weights at the corners of its stencil, which begins at `first`.
float[8] weightsFrom(Halves halves, int axis, ivec3 first)
{
    vec3 low = 2.0 * (stencilPlace(0.5 * vec3(halves.first), axis) - vec3(first));
    vec3 high = 2.0 * (stencilPlace(0.5 * vec3(halves.first + 1), axis) - vec3(first));
    float weights[8] = halves.weights;
    [[unroll]] for (int along = 0; along < 3; ++along) {
        [[unroll]] for (int corner = 0; corner < 8; ++corner) {
            int next = corner | 1 << along;
            if (next == corner)
                continue;
            vec2 pair = vec2(weights[corner], weights[next]);
            weights[corner] = dot(pair, 2.0 - vec2(low[along], high[along]));
            weights[next] = dot(pair, vec2(low[along], high[along]));
        }
    }
    return weights;
}
