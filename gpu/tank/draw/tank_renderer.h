// Draws the tank straight from the solver's buffers. It is all compute shaders, as cards that are built for
// compute rasterize slowly.
#pragma once

#include "gpu/tank/draw/clear_view.h"
#include "gpu/tank/draw/flow_view.h"

namespace meniscus::tank {

class TankRenderer : public gpu::Renderer
{
public:
    TankRenderer(gpu::Device& device, const TankSimulation& simulation)
        : m_device(device), m_simulation(simulation)
    {
    }

    void survey(const Preset& preset, const gpu::View& view) override
    {
        m_scales = {preset.knobs, m_sampler, view.scales};
    }
    void render(gpu::Frame& frame, const gpu::Target& target, const Preset& preset,
                const gpu::View& view) override;
    QList<gpu::Legend> legends() const override;
    gpu::ScaleEnds scaleEnds() const override { return m_scales.byQuantity; }
    QString readout(const QPointF& pixel, const Preset& preset) override;
    std::optional<glm::dmat4> clipFromScene(QSize target, const Preset& preset) const override;
    std::optional<gpu::Guides> guides(const Preset& preset) const override;
    std::vector<Sighting> sightings() const override;
    Values automaticScales(const Preset& preset) const override { return automaticScaleKnobs(preset.knobs); }
    Values fittedScales(const Preset& preset) override { return fittedScaleKnobs(preset.knobs, m_sampler); }
    std::vector<Chart> profiles(const Preset& preset) override;

private:
    void makeCanvas(QSize traced, QSize picture, qint64 lineRoom);
    QSize tracedSize(QSize target, const StageLook& look, const gpu::View& view) const;

    gpu::Device& m_device;
    const TankSimulation& m_simulation;
    FlowSampler m_sampler{m_simulation};
    ColorScales m_scales;
    std::unique_ptr<Canvas> m_canvas;
    std::optional<ClearView> m_clear;
    std::optional<FlowView> m_flow;
};

} // namespace meniscus::tank
