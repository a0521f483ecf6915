// The law of a pocket's air, and how it is stepped.
//
// Its pressure follows from the flow that the solve finds, by the implicit midpoint rule. That neither damps
// nor drives a pocket whose ringing the substeps resolve. For a stiffer one the rule leans towards the end of
// the substep. The volume that the particles leave it is too rough to take the pressure from, and only
// corrects it by degrees.

const float kAdiabaticIndex = 1.4;
const float kCorrectedShare = 0.1;
/// At a half, the lag of that correction could drive the ringing.
const float kLeastLateness = 0.55;
/// Of the atmosphere's pressure. Under it the water would boil.
const float kThinnestAir = 0.02;

float absolutePressure(float pressure)
{
    return max(params.airPressure + pressure, kThinnestAir * params.airPressure);
}

/// Over that of the atmosphere.
float airDensityAt(float pressure)
{
    return pow(absolutePressure(pressure) / params.airPressure, 1.0 / kAdiabaticIndex);
}

/// The fall in pressure for each cell that it grows by.
float stiffnessOf(PocketAir air, float volume)
{
    return kAdiabaticIndex * absolutePressure(air.pressure) / volume;
}

/// The water that rings on it is taken to be as much as round a ball of its area and volume.
float latenessOf(PocketAir air, float volume, float area)
{
    float turn =
        stiffnessOf(air, volume) * area * area / (3.0 * volume) * params.dt * params.dt / params.cellSize;
    return mix(kLeastLateness, 1.0, turn / (turn + 1.0));
}

/// The cells that it grows by in a substep, at its rate as this one ends, are x − y times the closing
/// pressure.
vec2 growthLaw(PocketAir past, float volume, float lateness)
{
    float give = 1.0 / (lateness * lateness * stiffnessOf(past, volume));
    return vec2(give * (past.pressure + lateness * past.correction - 0.5 * past.opening) -
                    (1.0 - lateness) / lateness * past.growth * volume * params.dt,
                0.5 * give);
}

PocketAir airAfter(PocketAir past, float volume, float lateness, float closing)
{
    const float kMostExcess = 0.3;
    float mean = 0.5 * (past.opening + closing);
    float pressure = absolutePressure(past.pressure + (mean - past.pressure) / lateness) - params.airPressure;
    vec2 law = growthLaw(past, volume, lateness);
    float excess =
        clamp(log(max(past.mass, 1e-6) / (volume * airDensityAt(pressure))), -kMostExcess, kMostExcess);
    return PocketAir(past.mass, pressure, mean, (law.x - law.y * closing) / (volume * params.dt),
                     kCorrectedShare * kAdiabaticIndex * absolutePressure(pressure) * excess);
}
