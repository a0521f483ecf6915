// The acceleration that a pressure on the black cells gives each body.
#define SUMS 6
#include "body_sums.glsl"

/// The kernel says which, for a cell that has a row.
float pressureOf(int cell);

/// `known` is 1 to add the force that is known, or 0.
void accelerate(float known)
{
    if (groupIndex() >= params.patchCount)
        return;
    startTerms();
    Six row = jacobianOf(int(groupIndex()));
    if (row != Six(0))
        addTerms(0, row * pressureOf(cellIndex(blackCell())));
    FOR_EACH_OWNED_POCKET(pocket)
    addTerms(0, SIX_OF(pockets[pocket].areas) * pockets[pocket].closing);
    if (!finishBodySums() || THREAD >= 6)
        return;
    float acceleration = 0.0;
    for (int i = 0; i < 6; ++i)
        acceleration += RESPONSE.mobility[6 * THREAD + i] * (known * RESPONSE.force[i] + bodySums[i]);
    RESPONSE.acceleration[THREAD] = acceleration;
}
