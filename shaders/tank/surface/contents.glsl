// What each cell holds, which the density alone can't tell: a gap among particles is no air unless air could
// get there.
#ifndef CONTENTS_GLSL
#define CONTENTS_GLSL

#ifndef CONTENTS_ACCESS
#define CONTENTS_ACCESS readonly
#endif
#ifndef PAST_CONTENTS_ACCESS
#define PAST_CONTENTS_ACCESS readonly
#endif
/// As the last solve had it.
BUFFER(27, CONTENTS_ACCESS, uint, contents);
/// What has come to each cell from there. Its phase is the one that the cell has if it is not liquid.
BUFFER(28, PAST_CONTENTS_ACCESS, uint, pastContents);

uint phaseOf(uint entry)
{
    return entry & kPhaseBits;
}

/// Water that has just wetted a wall still has air between them. This is 1 beside a gas, and fades to 0.
float freshnessOf(uint entry)
{
    return unpackUnorm2x16(entry).y;
}

uint contentsOf(uint phaseAndFlags, float freshness)
{
    return phaseAndFlags | packUnorm2x16(vec2(0, freshness));
}

/// The pressure of the gas that is in a cell, or that would take the place of its water. A pocket has its
/// own besides.
float gasPressure(int cell)
{
    return phaseOf(pastContents[cell]) == kVapour ? params.vapourPressure : 0.0;
}
#endif
