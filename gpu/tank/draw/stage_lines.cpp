#include "gpu/tank/draw/stage_lines.h"

#include "core/tank/tank_editor.h"
#include "gpu/tank/draw/stage.h"

namespace meniscus::tank {
namespace {

constexpr Rgb kAxisColors[] = {{0xe5534b}, {0x46b860}, {0x4a8df0}};
constexpr size_t kMostProbeMarks = 64;

/// Collects lines between places in cells, as the picture has them.
struct Pen
{
    void draw(glm::dvec3 from, glm::dvec3 to, Rgb color, double width, double coverBehind = 0.12)
    {
        constexpr double kNearest = 0.05;
        const auto depthOf = [&](const glm::dvec3& place) {
            return -(sheet.lens.viewFromCell * glm::dvec4(place, 1)).z;
        };
        if (depthOf(from) > depthOf(to))
            std::swap(from, to);
        if (depthOf(to) <= kNearest)
            return;
        if (depthOf(from) < kNearest)
            from = glm::mix(from, to, (kNearest - depthOf(from)) / (depthOf(to) - depthOf(from)));
        const auto seen = [&](const glm::dvec3& place) {
            const glm::dvec4 pixel = sheet.lens.pixelFromCell(sheet.size) * glm::dvec4(place, 1);
            return vec4(glm::dvec2(pixel) / pixel.w, depthOf(place), pixel.w);
        };
        lines.push_back({seen(from), seen(to), vec4(color.components(), width * sheet.pixelRatio),
                         vec4(0.9, coverBehind, 0, 0)});
    }

    void drawBox(const glm::dvec3& low, const glm::dvec3& high, Rgb color, double width)
    {
        for (int axis = 0; axis < 3; ++axis) {
            for (int edge = 0; edge < 4 && low[axis] < high[axis]; ++edge) {
                glm::dvec3 from(0);
                from[(axis + 1) % 3] = edge & 1;
                from[(axis + 2) % 3] = edge >> 1;
                draw(glm::mix(low, high, from), glm::mix(low, high, from + glm::dmat3(1)[axis]), color,
                     width);
            }
        }
    }

    const Sheet& sheet;
    std::vector<StageLine> lines{};
};

void drawLines(Pen& pen, const Setup& setup, const StageLook& look, const QList<ItemRef>& hidden)
{
    const glm::dvec3 cells = setup.sizeInCells;
    const double cell = setup.settings.cellSize;
    if (look.glass)
        pen.drawBox({0, 0, 0}, cells, pen.sheet.ink, 1.1);
    for (int axis = 0; axis < 3 && look.axes; ++axis) {
        const glm::dvec3 corner(-floorSquare(setup) / cell * 1.5, 0, cells.z);
        pen.draw(corner, corner + glm::dmat3(floorSquare(setup) / cell)[axis], kAxisColors[axis], 2);
    }
    const Rgb probeColor = tankEditor().look("probes").color;
    for (size_t i = 0; i < std::min(setup.scene.probes.size(), kMostProbeMarks) && look.probes; ++i) {
        if (hidden.contains(ItemRef{"probes", qsizetype(i)}))
            continue;
        const Probe& probe = setup.scene.probes[i];
        const glm::dvec3 at = probe.at / cell;
        if (probe.isVertical())
            pen.draw({at.x, 0, at.z}, {at.x, cells.y, at.z}, probeColor, 1);
        else if (probe.hasPlace())
            pen.draw(at, at, probeColor, 6);
        else if (probe.hasBox())
            pen.drawBox(glm::max(at, 0.0), glm::min(probe.end / cell, cells), probeColor, 1);
    }
}

/// The picture is in the tank's frame, so a plumb line shows how that is tilted or shaken.
void drawPlumbLine(Pen& pen, const Setup& setup, const glm::dvec3& felt)
{
    const double gravity = glm::length(setup.settings.gravity);
    if (gravity == 0 || felt == glm::dvec3(0) || glm::distance(felt, setup.settings.gravity) < 1e-3 * gravity)
        return;
    const glm::dvec3 hook = setup.sizeInCells * glm::dvec3(0.5, 1, 0.5);
    const glm::dvec3 bob = hook + glm::normalize(felt) * (0.3 * setup.sizeInCells.y);
    pen.draw(hook, bob, pen.sheet.ink, 1.5);
    pen.draw(bob, bob, pen.sheet.ink, 9);
}

/// Only as far as the clip plane leaves them.
void drawCords(Pen& pen, const Polylines& cords, const Setup& setup, const StageLook& look)
{
    const int axis = int(look.clip) - 1;
    const auto beyond = [&](const glm::dvec3& place) {
        return axis < 0 ? 0
                        : (place[axis] - look.clipAt * setup.sizeInCells[axis]) * (look.clipFlipped ? -1 : 1);
    };
    constexpr double kOnPlane = 1e-6;
    for (const std::vector<glm::dvec3>& path : cords) {
        for (size_t i = 1; i < path.size(); ++i) {
            const auto [kept, other] = std::ranges::minmax({path[i - 1], path[i]}, {}, beyond);
            if (beyond(kept) > kOnPlane)
                continue;
            const double share = beyond(other) > kOnPlane ? beyond(kept) / (beyond(kept) - beyond(other)) : 1;
            pen.draw(kept, glm::mix(kept, other, share), pen.sheet.cordInk, kCordPixels, 0.6);
        }
    }
}

} // namespace

Polylines shownPaths(const TankSimulation& simulation, const QList<ItemRef>& hidden)
{
    Polylines shown;
    for (qsizetype index = 0; std::vector<glm::dvec3>& path : simulation.rig().solids().linePaths()) {
        for (glm::dvec3& point : path)
            point /= simulation.setup().settings.cellSize;
        if (!hidden.contains(ItemRef{"lines", index++}))
            shown.push_back(std::move(path));
    }
    return shown;
}

std::vector<StageLine> stageLines(const TankSimulation& simulation, const StageLook& look,
                                  const QList<ItemRef>& hidden, const Polylines& cords, const Sheet& sheet)
{
    Pen pen{sheet};
    drawLines(pen, simulation.setup(), look, hidden);
    drawCords(pen, cords, simulation.setup(), look);
    if (look.axes)
        drawPlumbLine(pen, simulation.setup(), simulation.context().params().gravity);
    return pen.lines;
}

} // namespace meniscus::tank
