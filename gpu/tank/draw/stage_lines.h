// The lines in a picture of the tank: its edges, the axes, the probes and a plumb line.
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
};

std::vector<StageLine> stageLines(const TankSimulation& simulation, const StageLook& look,
                                  const QList<ItemRef>& hidden, const Sheet& sheet);

/// The most that stageLines() gives.
qint64 mostLines(const Setup& setup);

} // namespace meniscus::tank
