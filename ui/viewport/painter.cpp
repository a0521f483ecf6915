#include "ui/viewport/painter.h"

namespace meniscus::ui {

Painter::Painter(gpu::DeviceFactory& factory, std::function<void(const Shot&)> deliver)
    : m_factory(factory), m_deliver(std::move(deliver))
{
}

void Painter::order(Runner& runner, const Order& order)
{
    m_order = order;
    m_isStale = true;
    paintIfDue(runner);
}

void Painter::acknowledge(Runner& runner)
{
    m_isAwaited = true;
    paintIfDue(runner);
}

std::function<void()> Painter::consult(Runner& runner, const RendererWork& work)
{
    std::function<void()> reply;
    if (m_renderer && isOrderFor(runner))
        runner.attempt([&] { reply = work(m_renderer.get(), m_order.preset); });
    return reply ? reply : work(nullptr, {});
}

void Painter::release(Runner& /*runner*/)
{
    m_renderer.reset();
    m_picture.reset();
    m_hasFailed = false;
}

void Painter::look(Runner& runner, bool isNewState)
{
    m_hasNewState |= isNewState && m_renderer;
    m_isStale |= isNewState || (m_renderer && m_renderer->interpolates());
    paintIfDue(runner);
}

/// The order for a run comes before the run does, and its preset may not suit the one before.
bool Painter::isOrderFor(const Runner& runner) const
{
    const auto ordered = m_order.run.lock();
    return ordered && ordered == runner.ticket().lock();
}

void Painter::paintIfDue(Runner& runner)
{
    if (!m_isStale || !m_isAwaited || m_hasFailed || m_order.pixels.isEmpty() || !isOrderFor(runner))
        return;
    m_isStale = false;
    m_hasFailed = !runner.attempt([&] {
        const Shot shot = paint(runner);
        if (!shot.isFirst)
            runner.noteDrawing(shot.ms);
        m_isAwaited = false;
        runner.reply([deliver = m_deliver, shot] { deliver(shot); });
    });
    if (m_hasFailed)
        m_renderer.reset();
}

Shot Painter::paint(const Runner& runner)
{
    QElapsedTimer timer;
    timer.start();
    const Preset& preset = m_order.preset;
    const QSize pixels = m_order.pixels;
    Shot shot;
    shot.run = runner.ticket();
    shot.isFirst = !m_renderer;
    if (!m_renderer) {
        m_picture = std::make_unique<gpu::Picture>(m_factory.device(), pixels);
        m_renderer = m_factory.createRenderer(preset, *runner.simulation());
    }
    m_picture->resize(pixels);
    gpu::View view = m_order.view;
    view.phase = runner.phase();
    view.seconds = runner.state().seconds;
    shot.costs = m_picture->draw(*m_renderer, preset, view);
    shot.image = m_picture->pixels(m_order.format);
    shot.annotations = m_picture->annotations();
    shot.guides = m_renderer->guides(preset);
    shot.sightings = m_renderer->sightings();
    shot.automaticScales = m_renderer->automaticScales(preset);
    shot.scales = m_renderer->scaleEnds();
    shot.pictureRect = m_renderer->pictureRect(pixels, preset);
    shot.clipFromScene = m_renderer->clipFromScene(pixels, preset);
    shot.showsNewState = std::exchange(m_hasNewState, false);
    shot.ms = elapsedMs(timer);
    return shot;
}

} // namespace meniscus::ui
