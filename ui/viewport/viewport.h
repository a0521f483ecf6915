// Shows the pictures of the Lab's current simulation, and keeps the Lab supplied with a device.
#pragma once

#include "ui/viewport/hardware.h"
#include "ui/viewport/painter.h"
#include "ui/viewport/picture_source.h"
#include "ui/viewport/scene_projection.h"

#include <QTimer>
#include <QWidget>

class QLabel;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class ActivityNote;
class AnnotationOverlay;
class FlowBar;
class GuideControl;
class SceneOverlay;
class SceneSelection;

class Viewport : public QWidget, public PictureSource
{
    Q_OBJECT

public:
    /// An onlooker's viewport can only be turned and read.
    enum class Role { Workplace, Onlooker };

    /// The Lab and the modules must outlive the viewport.
    Viewport(Lab& lab, const gpu::Modules& modules, Hardware hardware, Role role = Role::Workplace);
    ~Viewport() override;

    /// It lasts as long as the viewport.
    SceneSelection& selection() const { return *m_selection; }
    /// That of the Lab's current simulation.
    const gpu::Module& currentModule() const;

    /// The picture that it shows.
    const Shot& shot() const { return m_shot; }
    /// Its pictures take these in place of their automatic colour scales.
    void setScales(const gpu::ScaleEnds& scales);

    QSize shownSize() const override { return size() * devicePixelRatio(); }
    Camera camera(QSize pixels, bool withLegend) const override;

signals:
    void deviceChanged(const QString& name, bool software);
    /// A picture is on the screen that shows a state which none before it did.
    void stateShown();
    void scalesChanged(const gpu::ScaleEnds& scales);
    /// The display gets another when the window is made anew.
    void displayDeviceLost();

protected:
    bool event(QEvent* event) override;

private:
    /// Made and released on the Runner's thread.
    struct Studio;

    void addControls();
    void addOnlookersControls();
    QWidget* makeReadout();
    void openStudio();
    void closeStudio();
    void tellPainter(std::function<void(Painter&, Runner&)> message);
    void visitRenderer(QObject& context, RendererWork work);
    gpu::View view() const;
    void orderPicture();
    void takeShot(const Shot& shot);
    void showShot(const Shot& shot);
    void acknowledgeShot();
    void followRun();
    void showActivity();
    QRectF pictureRect() const;
    std::optional<SceneProjection> projection() const;

    Lab& m_lab;
    const gpu::Modules& m_modules;
    Hardware m_hardware;
    Screen* m_screen;
    SceneSelection* m_selection;
    AnnotationOverlay* m_annotations;
    SceneOverlay* m_items;
    GuideControl* m_guides = nullptr;
    FlowBar* m_flowBar = nullptr;
    QLabel* m_idleNote;
    ActivityNote* m_activity;
    std::shared_ptr<Studio> m_studio;
    Shot m_shot;
    gpu::ScaleEnds m_givenScales;
    QList<ItemRef> m_hidden; ///< in the picture that was ordered last
    const SimulationType* m_shownType = nullptr;
    bool m_isShotWaiting = false; ///< to be put on the screen
    bool m_awaitsFirstShot = true;
    bool m_isMoving = false; ///< the camera or a knob has changed just now
    QTimer m_untilStill;
};

} // namespace meniscus::ui
