#include "ui/viewport/viewport.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "gpu/device/device.h"
#include "gpu/device/frame.h"
#include "gpu/picture.h"
#include "ui/scene/scene_selection.h"
#include "ui/theme.h"
#include "ui/viewport/item_control.h"
#include "ui/viewport/legend_overlay.h"
#include "ui/viewport/message_bar.h"
#include "ui/viewport/orbit_control.h"
#include "ui/viewport/pointer_control.h"
#include "ui/viewport/readout_label.h"
#include "ui/viewport/tool_strip.h"

#include <QEvent>
#include <QScreen>
#include <QVBoxLayout>
#include <rhi/qrhi.h>

namespace meniscus::ui {

Viewport::Viewport(Lab& lab, const gpu::Modules& modules)
    : m_lab(lab),
      m_modules(modules),
      m_selection(new SceneSelection(lab, this)),
      m_items(new SceneOverlay(
          *m_selection, [this] { return projection(); }, this)),
      m_legend(new LegendOverlay),
      m_idleNote(new QLabel("Nothing is running. Play (Space) starts these settings."))
{
    setApi(Api::Vulkan);
    setAccessibleName("Viewport");
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 200);
    addControls();

    connect(&lab, &Lab::simulationLeaving, this, [this] { m_renderer.reset(); });
    connect(&lab, &Lab::simulationChanged, this, &Viewport::makeRenderer);
    m_lossWatch.callOnTimeout(this, &Viewport::lookForLoss);
    m_untilStill.setSingleShot(true);
    m_untilStill.callOnTimeout(this, [this] {
        m_isMoving = false;
        update();
    });
    connect(&lab, &Lab::knobsChanged, this, [this] {
        constexpr int kStillAfterMs = 300;
        m_isMoving = true;
        m_untilStill.start(kStillAfterMs);
        refresh();
    });
    connect(&lab, &Lab::playingChanged, this, &Viewport::refresh);
    connect(&lab, &Lab::stepped, this, [this] {
        m_hasNewState = true;
        refresh();
    });
    connect(&lab, &Lab::phaseAdvanced, this, [this] {
        if (m_renderer && m_renderer->interpolates())
            update();
    });
    connect(
        this, &QRhiWidget::renderFailed, &lab,
        [&lab] {
            lab.report(Lab::Severity::Error,
                       "The window could not start Vulkan. Update the graphics driver, or "
                       "choose another device with --device.");
        },
        Qt::QueuedConnection);
}

Viewport::~Viewport()
{
    takeDeviceBack();
}

void Viewport::addControls()
{
    // The filter that is installed last is asked first: items, then tools, then the camera.
    auto* orbit = new OrbitControl(m_lab, this);
    installEventFilter(orbit);
    auto* pointer =
        new PointerControl(m_lab, *this, [this] { return pictureRect(); }, [this] { return projection(); });
    auto* items = new ItemControl(*m_selection, *m_items, *this);
    auto* tools = new ToolStrip(m_lab, this);
    connect(tools, &ToolStrip::markersToggled, m_items, &QWidget::setVisible);
    connect(tools, &ToolStrip::toolChanged, this, [this, orbit, pointer, items](const QString& key) {
        orbit->setToolInHand(!key.isEmpty());
        pointer->setTool(key);
        items->setEnabled(key.isEmpty());
        setCursor(key.isEmpty() ? Qt::ArrowCursor : Qt::CrossCursor);
    });

    auto* overlays = new QVBoxLayout(this);
    auto* top = new QHBoxLayout;
    overlays->setContentsMargins(8, 8, 8, 8);
    overlays->addLayout(top);
    top->addWidget(tools, 0, Qt::AlignTop | Qt::AlignLeft);
    top->addWidget(new MessageBar(m_lab), 1, Qt::AlignTop);
    overlays->addStretch();
    overlays->addWidget(m_idleNote, 0, Qt::AlignHCenter);
    overlays->addStretch();
    m_idleNote->hide();
    mute(*m_idleNote);

    auto* readout = new ReadoutLabel(*this, [this](QPointF point) { return readoutAt(point); });
    connect(&m_lab, &Lab::stepped, readout, &ReadoutLabel::refreshSoon);
    connect(&m_lab, &Lab::knobsChanged, readout, &ReadoutLabel::refreshSoon);
    connect(&m_lab, &Lab::simulationChanged, readout, &ReadoutLabel::refreshSoon);
    overlays->addWidget(readout, 0, Qt::AlignLeft);
    overlays->addWidget(m_legend);
}

const gpu::Module& Viewport::currentModule() const
{
    return *std::ranges::find(m_modules, m_lab.preset().type, &gpu::Module::type);
}

QImage Viewport::picture(QSize pixels, bool withLegend)
{
    if (!m_factory || !m_lab.simulation())
        throw runFailed("There is no picture, as the simulation has not started. Reset it first.");
    gpu::Picture target(*m_device, pixels);
    // A renderer of its own, since one keeps resources of its target's size.
    const auto renderer = m_factory->createRenderer(m_lab.preset(), *m_lab.simulation());
    const double zoom = std::min(double(pixels.width()) / width(), double(pixels.height()) / height());
    target.draw(*renderer, m_lab.preset(),
                {.dark = isDark(palette()), .pixelRatio = zoom, .phase = m_lab.phase()});
    return target.image(withLegend);
}

void Viewport::initialize(QRhiCommandBuffer* /*commands*/)
{
    m_lab.setFramesPerSecond(screen()->refreshRate());
    // This runs after every resize too, and inside a frame, where a simulation can't start its own.
    if (!m_device)
        QMetaObject::invokeMethod(this, &Viewport::lendDevice, Qt::QueuedConnection);
}

void Viewport::render(QRhiCommandBuffer* commands)
{
    if (!commands)
        return;
    if (!m_renderer) {
        commands->beginPass(renderTarget(), palette().color(QPalette::Base), {1, 0});
        commands->endPass();
        return;
    }
    try {
        auto frame = std::make_unique<gpu::Frame>(*m_device, *commands);
        m_renderer->render(*frame, *renderTarget(), m_lab.preset(),
                           {.dark = isDark(palette()),
                            .pixelRatio = devicePixelRatio(),
                            .phase = m_lab.phase(),
                            .isFleeting = m_lab.isPlaying() || m_isMoving});
        frame->submit();
        m_frame = std::move(frame);
    } catch (const std::exception& exception) {
        m_drawingFailure = describe(exception);
    }
}

void Viewport::releaseResources()
{
    takeDeviceBack();
}

void Viewport::paintEvent(QPaintEvent* event)
{
    m_frame.reset(); // a grab renders without a paint event
    // A loss can leave Qt within a frame, and it would then start another on top of it.
    // Not rhi(), which dangles for a while where Qt has replaced the device by itself.
    if (m_device && (m_device->isLost() || m_device->rhi().isRecordingFrame()))
        return;
    QElapsedTimer timer;
    timer.start();
    QRhiWidget::paintEvent(event);

    if (!m_drawingFailure.isEmpty()) {
        m_renderer.reset();
        QMetaObject::invokeMethod(&m_lab, &Lab::fail, Qt::QueuedConnection,
                                  std::exchange(m_drawingFailure, {}));
    }
    // Qt has run the frame by now, and the next one will overwrite its timestamps.
    if (const auto frame = std::exchange(m_frame, nullptr); frame && !m_device->isLost()) {
        // A driver may compile the shaders in the first one, which would dwarf the rest of the chart.
        if (std::exchange(m_hasDrawn, true))
            m_lab.recordDrawing(elapsedMs(timer), frame->costs());
        if (std::exchange(m_hasNewState, false))
            emit stateShown();
    }
}

void Viewport::resizeEvent(QResizeEvent* event)
{
    m_items->resize(size());
    QRhiWidget::resizeEvent(event);
}

void Viewport::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        update();
    QRhiWidget::changeEvent(event);
}

void Viewport::lendDevice()
{
    if (m_device || !rhi())
        return;
    try {
        m_device = std::make_unique<gpu::Device>(*rhi());
    } catch (const Error& error) {
        m_lab.fail(error.message());
        return;
    }
    m_factory = std::make_unique<gpu::DeviceFactory>(*m_device, m_modules);
    emit deviceChanged(m_device->name(), m_device->isSoftware());
    constexpr int kLossWatchMs = 500;
    m_lossWatch.start(kLossWatchMs);
    m_lab.attach(*m_factory);
}

/// On a timer, as the device can also be lost while Qt puts the window on the screen.
void Viewport::lookForLoss()
{
    m_device->backend().checkForLoss();
    if (!m_device->isLost())
        return;
    takeDeviceBack();
    emit deviceLost();
}

void Viewport::takeDeviceBack()
{
    m_lossWatch.stop();
    m_frame.reset();
    m_lab.detach();
    m_factory.reset();
    m_device.reset();
}

void Viewport::makeRenderer()
{
    try {
        if (m_lab.simulation())
            m_renderer = m_factory->createRenderer(m_lab.preset(), *m_lab.simulation());
    } catch (const std::exception& exception) {
        m_lab.fail(describe(exception));
    }
    m_idleNote->setVisible(m_factory && !m_lab.simulation());
    refresh();
}

QString Viewport::readoutAt(QPointF point)
{
    try {
        return m_renderer ? m_renderer->readout(point * devicePixelRatio(), m_lab.preset()) : QString();
    } catch (const Error& error) {
        m_lab.fail(error.message());
        return {};
    }
}

QRectF Viewport::pictureRect() const
{
    if (!m_renderer)
        return {};
    const double ratio = devicePixelRatio();
    const QRectF pixels = m_renderer->pictureRect(size() * ratio, m_lab.preset());
    return {pixels.topLeft() / ratio, pixels.size() / ratio};
}

std::optional<SceneProjection> Viewport::projection() const
{
    const auto matrix = m_renderer ? m_renderer->clipFromScene(shownSize(), m_lab.preset()) : std::nullopt;
    return matrix ? std::optional(SceneProjection(*matrix, size())) : std::nullopt;
}

void Viewport::refresh()
{
    m_legend->setLegend(m_renderer ? m_renderer->legend(m_lab.preset()) : gpu::Legend());
    update();
}

} // namespace meniscus::ui
