// Shows a slice of the grid, and its liquid cells.
#pragma once

#include "gpu/tank/draw/color_scale.h"
#include "gpu/tank/draw/water_view.h"

namespace meniscus::tank {

class GridView : public WaterView
{
public:
    GridView(const Canvas& canvas, const Setup& setup) : m_canvas(canvas), m_setup(setup) {}

    void record(gpu::Frame& frame, const Preset& preset, const Stage& stage) override;
    QString readout(const QPointF& pixel, const Preset& preset) override;

private:
    void upload(const InspectionLook& look, const QPointF& pointer);

    const Canvas& m_canvas;
    const Setup& m_setup;
    gpu::Bindings m_buffers{{"inspection", m_canvas.device().uniforms(gpu::bytesOf(InspectionParams{}))},
                            {"reading", m_canvas.device().storage(qint64(sizeof(CellReading)))}};
    gpu::Kernel m_grid = m_canvas.kernel("grid", m_buffers);
    gpu::Kernel m_readCell = m_canvas.kernel("read_cell", m_buffers);
};

} // namespace meniscus::tank
