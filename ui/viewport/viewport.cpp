#include "ui/viewport/viewport.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "gpu/device/device.h"
#include "gpu/photographer.h"
#include "ui/scene/scene_selection.h"
#include "ui/theme.h"
#include "ui/viewport/activity_note.h"
#include "ui/viewport/annotation_overlay.h"
#include "ui/viewport/flow_bar.h"
#include "ui/viewport/guide_control.h"
#include "ui/viewport/item_control.h"
#include "ui/viewport/message_bar.h"
#include "ui/viewport/orbit_control.h"
#include "ui/viewport/pointer_control.h"
#include "ui/viewport/readout_label.h"
#include "ui/viewport/tool_strip.h"

#include <QEvent>
#include <QPointer>
#include <QScreen>
#include <QVBoxLayout>

namespace meniscus::ui {

struct Viewport::Studio
{
    std::unique_ptr<gpu::Device> device;
    std::unique_ptr<gpu::DeviceFactory> factory;
    std::shared_ptr<Painter> painter;
};

Viewport::Viewport(Lab& lab, const gpu::Modules& modules, Hardware hardware, Role role)
    : m_lab(lab),
      m_modules(modules),
      m_hardware(std::move(hardware)),
      m_screen(Screen::make(
          m_hardware.screen, *this,
          {.painted = [this] { acknowledgeShot(); }, .lostDevice = [this] { emit displayDeviceLost(); }})),
      m_selection(new SceneSelection(lab, this)),
      m_annotations(new AnnotationOverlay(this)),
      m_items(new SceneOverlay(
          *m_selection, [this] { return projection(); }, this)),
      m_idleNote(new QLabel("Nothing is running. Play (Space) starts these settings.")),
      m_activity(new ActivityNote)
{
    setAccessibleName("Viewport");
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 200);
    m_screen->widget().setAttribute(Qt::WA_TransparentForMouseEvents);
    role == Role::Workplace ? addControls() : addOnlookersControls();

    m_untilStill.setSingleShot(true);
    m_untilStill.callOnTimeout(this, [this] {
        m_isMoving = false;
        orderPicture();
    });
    connect(&lab, &Lab::knobsChanged, this, [this] {
        constexpr int kStillAfterMs = 300;
        m_isMoving = true;
        m_untilStill.start(kStillAfterMs);
        orderPicture();
    });
    connect(&lab, &Lab::playingChanged, this, &Viewport::orderPicture);
    connect(&lab, &Lab::sceneChanged, this, &Viewport::orderPicture);
    connect(m_selection, &SceneSelection::changed, this, [this] {
        if (m_hidden != m_selection->hidden())
            orderPicture();
    });
    connect(&lab, &Lab::simulationChanged, this, &Viewport::followRun);
    connect(&lab, &Lab::activityChanged, this, &Viewport::showActivity);
    connect(&lab, &Lab::reported, this, &Viewport::showActivity);
    connect(&lab, &Lab::deviceLost, this, [this] {
        closeStudio();
        openStudio();
    });
}

Viewport::~Viewport()
{
    closeStudio();
}

void Viewport::addControls()
{
    // The filter that is installed last is asked first: guides, items, then tools, then the camera.
    auto* orbit = new OrbitControl(m_lab, this);
    installEventFilter(orbit);
    auto* pointer =
        new PointerControl(m_lab, *this, [this] { return pictureRect(); }, [this] { return projection(); });
    auto* items = new ItemControl(*m_selection, *m_items, *this);
    m_guides = new GuideControl(m_lab, [this] { return projection(); }, *this);
    auto* tools = new ToolStrip(m_lab, this);
    connect(tools, &ToolStrip::markersToggled, m_guides, &QWidget::setVisible);
    connect(tools, &ToolStrip::markersToggled, m_items, &QWidget::setVisible);
    connect(tools, &ToolStrip::toolChanged, this, [this, orbit, pointer, items](const QString& key) {
        orbit->setToolInHand(!key.isEmpty());
        pointer->setTool(key == kRulerTool ? QString() : key);
        m_guides->setDrawsRuler(key == kRulerTool);
        items->setEnabled(key.isEmpty());
        setCursor(key.isEmpty() ? Qt::ArrowCursor : Qt::CrossCursor);
    });

    auto* overlays = new QVBoxLayout(this);
    auto* top = new QHBoxLayout;
    overlays->setContentsMargins(8, 8, 8, 8);
    overlays->addLayout(top);
    top->addWidget(tools, 0, Qt::AlignTop | Qt::AlignLeft);
    auto* notes = new QVBoxLayout;
    top->addLayout(notes, 1);
    notes->addWidget(new MessageBar(m_lab));
    notes->addWidget(makeReadout(), 0, Qt::AlignLeft);
    notes->addStretch();
    overlays->addStretch();
    overlays->addWidget(m_idleNote, 0, Qt::AlignHCenter);
    overlays->addWidget(m_activity, 0, Qt::AlignHCenter);
    overlays->addStretch();
    m_idleNote->hide();
    mute(*m_idleNote);
    m_flowBar = new FlowBar(m_lab, std::bind_front(&Viewport::visitRenderer, this));
    overlays->addWidget(m_flowBar, 0, Qt::AlignLeft);
}

void Viewport::addOnlookersControls()
{
    installEventFilter(new OrbitControl(m_lab, this));
    m_items->hide();
    auto* overlays = new QVBoxLayout(this);
    overlays->addSpacing(2 * fontMetrics().height()); // for a caption
    overlays->addWidget(makeReadout(), 0, Qt::AlignLeft);
    overlays->addStretch();
    overlays->addWidget(m_activity, 0, Qt::AlignHCenter);
    overlays->addStretch();
    overlays->addWidget(m_idleNote);
    m_idleNote->clear();
}

QWidget* Viewport::makeReadout()
{
    auto* readout = new ReadoutLabel(*this, [this](ReadoutLabel& label, QPointF point) {
        visitRenderer(label, [&label, pixel = point * devicePixelRatio()](gpu::Renderer* renderer,
                                                                          const Preset& preset) {
            return [&label, value = renderer ? renderer->readout(pixel, preset) : QString()] {
                label.answer(value);
            };
        });
    });
    connect(&m_lab, &Lab::stepped, readout, &ReadoutLabel::refreshSoon);
    connect(&m_lab, &Lab::knobsChanged, readout, &ReadoutLabel::refreshSoon);
    connect(&m_lab, &Lab::started, readout, &ReadoutLabel::refreshSoon);
    return readout;
}

const gpu::Module& Viewport::currentModule() const
{
    return *std::ranges::find(m_modules, m_lab.preset().type, &gpu::Module::type);
}

void Viewport::setScales(const gpu::ScaleEnds& scales)
{
    m_givenScales = scales;
    orderPicture();
}

PictureSource::Camera Viewport::camera(QSize pixels, bool withLegend) const
{
    // A renderer of its own, since one keeps resources of its target's size.
    return [=, studio = m_studio, preset = m_lab.preset(), view = view(), model = shownSize(),
            photographer = std::shared_ptr<gpu::Photographer>()](const Runner& runner) mutable {
        if (!studio || !studio->factory || !runner.simulation() || runner.type() != preset.type)
            throw runFailed("There is no picture, as the simulation has not started. Reset it first.");
        if (!photographer)
            photographer = std::make_shared<gpu::Photographer>(*studio->device, *studio->factory,
                                                               *runner.simulation(), pixels);
        view.phase = runner.phase();
        view.seconds = runner.state().seconds;
        return photographer->take(preset, view, model, withLegend);
    };
}

bool Viewport::event(QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        for (QWidget* layer : QList<QWidget*>{&m_screen->widget(), m_annotations, m_items, m_guides})
            if (layer)
                layer->resize(size());
    }
    if (event->type() == QEvent::Show) {
        m_lab.setFramesPerSecond(screen()->refreshRate());
        QTimer::singleShot(0, this, &Viewport::openStudio);
    }
    if (event->type() == QEvent::Resize || event->type() == QEvent::PaletteChange ||
        event->type() == QEvent::DevicePixelRatioChange)
        orderPicture();
    return QWidget::event(event);
}

void Viewport::openStudio()
{
    if (m_studio)
        return;
    const auto studio = std::make_shared<Studio>();
    const auto deliver = [self = QPointer(this)](const Shot& shot) {
        if (self)
            self->takeShot(shot);
    };
    const auto open = [&](Runner& runner) {
        studio->device = m_hardware.openDevice();
        studio->factory = std::make_unique<gpu::DeviceFactory>(*studio->device, m_modules);
        studio->painter = std::make_shared<Painter>(*studio->factory, deliver);
        runner.admit(studio->painter);
    };
    if (!m_lab.attempt([&] { m_lab.visitAndWait(open); }))
        return;
    m_studio = studio;
    emit deviceChanged(studio->device->name(), studio->device->isSoftware());
    m_lab.attach(*studio->factory);
}

void Viewport::closeStudio()
{
    const std::shared_ptr<Studio> studio = std::exchange(m_studio, nullptr);
    if (!studio)
        return;
    m_lab.detach();
    m_lab.visitAndWait([&](Runner& runner) {
        runner.dismiss(*studio->painter);
        studio->factory.reset();
        studio->device.reset();
    });
}

void Viewport::tellPainter(std::function<void(Painter&, Runner&)> message)
{
    if (m_studio)
        m_lab.visit(*this, [painter = m_studio->painter, message = std::move(message)](Runner& runner) {
            message(*painter, runner);
            return nullptr;
        });
}

void Viewport::visitRenderer(QObject& context, RendererWork work)
{
    m_lab.visit(context,
                [painter = m_studio ? m_studio->painter : nullptr, work = std::move(work)](Runner& runner) {
                    return painter ? painter->consult(runner, work) : work(nullptr, {});
                });
}

gpu::View Viewport::view() const
{
    return {.dark = isDark(palette()),
            .pixelRatio = devicePixelRatio(),
            .hidden = m_selection->hidden(),
            .scales = m_givenScales};
}

void Viewport::orderPicture()
{
    if (!m_studio)
        return;
    Painter::Order order{m_lab.current().run.start, shownSize(), m_lab.preset(), view(), m_screen->format()};
    order.view.isFleeting = m_lab.isPlaying() || m_isMoving;
    m_hidden = order.view.hidden;
    tellPainter([order](Painter& painter, Runner& runner) { painter.order(runner, order); });
}

void Viewport::takeShot(const Shot& shot)
{
    m_isShotWaiting = true;
    if (shot.run.lock() != m_lab.current().run.start || !m_lab.current().run.start) {
        acknowledgeShot();
        return;
    }
    m_shownType = m_lab.preset().type;
    showShot(shot);
    if (std::exchange(m_awaitsFirstShot, false))
        showActivity();
    if (!shot.isFirst) // compiling would dwarf the rest of the chart
        m_lab.recordDrawing(shot.ms, shot.costs);
}

void Viewport::showShot(const Shot& shot)
{
    if (shot.clipFromScene != m_shot.clipFromScene)
        m_items->update();
    if (std::exchange(m_shot, shot).scales != shot.scales)
        emit scalesChanged(shot.scales);
    m_screen->present(shot.image);
    m_annotations->setAnnotations(shot.annotations);
    if (!m_guides) // an onlooker has no controls
        return;
    m_items->setSightings(shot.sightings);
    m_guides->setGuides(shot.guides);
    m_flowBar->follow(shot.automaticScales, shot.guides && shot.guides->ruler);
}

void Viewport::acknowledgeShot()
{
    if (!std::exchange(m_isShotWaiting, false))
        return;
    tellPainter(&Painter::acknowledge);
    if (std::exchange(m_shot.showsNewState, false))
        emit stateShown();
}

/// The last picture stays while the same kind of simulation starts again.
void Viewport::followRun()
{
    const bool hasRun = m_lab.current().run.start != nullptr;
    if (!hasRun || m_shownType != m_lab.preset().type)
        showShot({});
    m_awaitsFirstShot = hasRun;
    m_idleNote->setVisible(m_studio && !hasRun);
    orderPicture();
}

void Viewport::showActivity()
{
    const bool isDrawing = m_awaitsFirstShot && m_lab.current().run.failure.isEmpty();
    const QString activity = m_lab.activity();
    m_activity->setActivity(activity.isEmpty() && isDrawing ? "Preparing the picture…" : activity);
}

QRectF Viewport::pictureRect() const
{
    if (m_shot.image.isNull())
        return {};
    const QSize pixels = m_shot.image.size();
    return QTransform::fromScale(double(width()) / pixels.width(), double(height()) / pixels.height())
        .mapRect(m_shot.pictureRect);
}

std::optional<SceneProjection> Viewport::projection() const
{
    const auto& matrix = m_shot.clipFromScene;
    return matrix ? std::optional(SceneProjection(*matrix, size())) : std::nullopt;
}

} // namespace meniscus::ui
