// Takes pictures of one simulation for files, at a size of its own.
#pragma once

#include "gpu/module.h"
#include "gpu/picture.h"

namespace meniscus::gpu {

/// It must outlive neither the factory nor the simulation.
class Photographer
{
public:
    /// Throws if the device can't draw at this size.
    Photographer(Device& device, DeviceFactory& factory, const Simulation& simulation, QSize size)
        : m_factory(factory), m_simulation(simulation), m_picture(device, size)
    {
    }

    /// Lines and text have the share of the picture that the view gives them in one of the size `model`.
    QImage take(const Preset& preset, View view, QSize model, bool withLegend = true)
    {
        if (!m_renderer)
            m_renderer = m_factory.createRenderer(preset, m_simulation);
        const QSizeF size = m_picture.size();
        view.pixelRatio *= std::min(size.width() / model.width(), size.height() / model.height());
        return m_picture.take(*m_renderer, preset, view, withLegend);
    }

private:
    DeviceFactory& m_factory;
    const Simulation& m_simulation;
    Picture m_picture;
    std::unique_ptr<Renderer> m_renderer;
};

} // namespace meniscus::gpu
