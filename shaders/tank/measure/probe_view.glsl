// The cells that a probe reads beside a thin wall. Include the surface first.
#include "../walls/view.glsl"

float wetnessOf(View view)
{
    float weights[8] = centreWeights(view);
    float wetness = 0.0;
    for (int corner = 0; corner < 8; ++corner)
        wetness += weights[corner] * min(density[cellIndex(cornerAt(view, corner))], 1.0);
    return wetness;
}

/// A probe that lies on a wall reads the side that has water, if only one does.
View probeViewOf(vec3 place)
{
    const float kOnWall = 0.05;
    place = clampToTank(place);
    View view = openView(place);
    if (!isNearWall(cellIndex(cellHolding(place))))
        return view;
    float wettest = -1.0;
    [[dont_unroll]] for (int side = -1; side < 6; ++side) {
        View tried = openView(place);
        tried.place = clampToTank(place + (side < 0 ? vec3(0) : kOnWall * vec3(neighbourOffset(side))));
        lookAround(tried, kAtEnd);
        float wetness = wetnessOf(tried);
        if (wetness > wettest + 0.25) {
            wettest = wetness;
            view.seen = tried.seen;
        }
    }
    return view;
}
