// The lines in a picture of the tank: its edges, the axes, the probes, the scene's lines and a plumb line.
#pragma once

#include "core/model/scene_editor.h"
#include "core/tank/stage_look.h"
#include "gpu/tank/draw/lens.h"
#include "gpu/tank/tank_simulation.h"

namespace meniscus::tank {

/// What lines are drawn on.
struct Sheet
{
    Lens lens;
    QSize size;
    double pixelRatio;
    Rgb ink;
    Rgb cordInk;
};

/// The width of the scene's lines.
constexpr double kCordPixels = 2;

/// Of the scene's lines that are not hidden, in cells.
Polylines shownPaths(const TankSimulation& simulation, const QList<ItemRef>& hidden);

std::vector<StageLine> stageLines(const TankSimulation& simulation, const StageLook& look,
                                  const QList<ItemRef>& hidden, const Polylines& cords, const Sheet& sheet);

} // namespace meniscus::tank
