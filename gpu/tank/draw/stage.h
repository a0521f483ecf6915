// Sets the stage for one picture: the camera, the light, the theme and the lines.
#pragma once

#include "core/tank/stage_look.h"
#include "gpu/renderer.h"
#include "gpu/tank/draw/canvas.h"
#include "gpu/tank/tank_simulation.h"

namespace meniscus::tank {

/// The side of the floor's squares, in metres.
double floorSquare(const Setup& setup);

vec4 linearColor(Rgb color);

/// The part of the tank that is not cut away, in shares of its sides.
Box shownShare(const StageLook& look);

struct Stage
{
    Stage(const TankSimulation& simulation, const Preset& preset, const gpu::View& view,
          const Canvas& canvas);

    StageParams params{};
    std::vector<Body> solids;
    std::vector<StageLine> lines;
    std::vector<vec4> cords; ///< as cords.glsl takes them
};

} // namespace meniscus::tank
