// Draws the viewport's pictures on the Runner's thread.
#pragma once

#include "core/lab/runner.h"
#include "gpu/module.h"
#include "gpu/picture.h"
#include "ui/viewport/renderer_visit.h"

namespace meniscus::ui {

/// A finished picture, and what the viewport lays over it.
struct Shot
{
    RunTicket run;
    QImage image;
    gpu::Annotations annotations;
    std::optional<gpu::Guides> guides;
    std::vector<Sighting> sightings;
    Values automaticScales;
    gpu::ScaleEnds scales;
    QRectF pictureRect; ///< in the image's pixels
    std::optional<glm::dmat4> clipFromScene;
    bool showsNewState = false;
    bool isFirst = false; ///< of its renderer, so the driver may have compiled shaders for it
    double ms = 0;
    PassCosts costs;
};

/// It draws when something has changed and the picture before has been shown, so it never runs ahead of the
/// screen, and draws nothing for a window that is hidden.
class Painter : public Guest
{
public:
    struct Order
    {
        RunTicket run;
        QSize pixels;
        Preset preset;
        gpu::View view;
        QImage::Format format = QImage::Format_RGBX8888;
    };

    /// The factory must last until the painter is released for the last time. `deliver` is called on the
    /// Lab's thread.
    Painter(gpu::DeviceFactory& factory, std::function<void(const Shot&)> deliver);

    void order(Runner& runner, const Order& order);
    /// The last picture is on the screen.
    void acknowledge(Runner& runner);
    /// Returns the work's reply.
    std::function<void()> consult(Runner& runner, const RendererWork& work);

    void release(Runner& runner) override;
    void look(Runner& runner, bool isNewState) override;

private:
    bool isOrderFor(const Runner& runner) const;
    void paintIfDue(Runner& runner);
    Shot paint(const Runner& runner);

    gpu::DeviceFactory& m_factory;
    std::function<void(const Shot&)> m_deliver;
    Order m_order;
    std::unique_ptr<gpu::Picture> m_picture;
    std::unique_ptr<gpu::Renderer> m_renderer;
    bool m_isStale = true;
    bool m_hasNewState = false;
    bool m_isAwaited = true;
    bool m_hasFailed = false;
};

} // namespace meniscus::ui
