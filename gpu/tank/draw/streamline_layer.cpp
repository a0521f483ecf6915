#include "gpu/tank/draw/streamline_layer.h"

#include "core/tank/inspection_look.h"
#include "core/tank/stage_look.h"
#include "gpu/tank/draw/ruler.h"

namespace meniscus::tank {

StreamlineParams streamlineParams(const Setup& setup, const Values& knobs, double pixelRatio)
{
    constexpr std::array kUsualSeeds{0, 300, 150, 24}; // by StageLook::Seeds
    const InspectionLook look = inspectionKnobs().read(knobs);
    const StageLook::Seeds seeds = stageKnobs().read(knobs).seeds;
    const double cell = setup.settings.cellSize;

    StreamlineParams params{};
    params.seedHigh = vec4(setup.sizeInCells, 0);
    params.freedom = vec4(1);
    params.isRake = seeds == StageLook::Seeds::Ruler;
    if (const int axis = int(look.sliceAxis); seeds == StageLook::Seeds::Slice) {
        params.seedLow[axis] = params.seedHigh[axis] *= float(look.sliceAt);
        params.freedom[axis] = 0;
    } else if (params.isRake) {
        const auto [from, to] = rulerEnds(setup, knobs);
        params.seedLow = vec4(from / cell, 0);
        params.seedHigh = vec4(to / cell, 0);
    }
    params.seedCount = look.streamlineSeeds > 0 ? look.streamlineSeeds : kUsualSeeds[size_t(seeds)];
    // A few lines from a rake can be followed far, where many would only tangle.
    const double automatic = (params.isRake ? 2 : 0.3) * glm::length(setup.sizeInCells);
    params.stride = float((look.streamlineLength > 0 ? look.streamlineLength / cell : automatic) /
                          (2 * kStreamlineSteps));
    params.radius = float(look.streamlineWidth * pixelRatio / 2);
    return params;
}

StreamlineLayer::StreamlineLayer(const Canvas& canvas, const gpu::Buffer& inspection, int seedCount)
    : m_canvas(canvas),
      m_seedCount(seedCount),
      m_buffers{{"inspection", inspection},
                {"streamlines", canvas.device().uniforms(gpu::bytesOf(StreamlineParams{}))},
                {"linePoints", canvas.device().storage(qint64(sizeof(vec4)) * seedCount * kStreamlinePoints)},
                {"lineMarks", canvas.device().storage(qint64(sizeof(uint)) * canvas.tracedPixels())}}
{
}

void StreamlineLayer::record(gpu::Frame& frame, const StreamlineParams& params) const
{
    m_canvas.device().upload(m_buffers["streamlines"], gpu::bytesOf(params));
    frame.pass("streamlines");
    frame.fill(m_buffers["lineMarks"], kUncovered);
    frame.dispatch(m_trace, gpu::groupsFor(2 * m_seedCount, kGroupSize));
    frame.dispatch(m_splat, gpu::groupsFor(m_seedCount * kStreamlinePoints, kGroupSize));
    frame.dispatch(m_blend, gpu::groupsFor(m_canvas.tracedPixels(), kGroupSize));
}

} // namespace meniscus::tank
