// Shows the Lab's current simulation, and lends the Lab the window's device.
#pragma once

#include "gpu/module.h"
#include "ui/viewport/picture_source.h"
#include "ui/viewport/scene_projection.h"

#include <QRhiWidget>
#include <QTimer>

class QLabel;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class LegendOverlay;
class SceneOverlay;
class SceneSelection;

/// It must stay in one window: moving it to another discards the device, and the simulations with it.
class Viewport : public QRhiWidget, public PictureSource
{
    Q_OBJECT

public:
    /// Both must outlive the viewport.
    Viewport(Lab& lab, const gpu::Modules& modules);
    ~Viewport() override;

    /// It lasts as long as the viewport.
    SceneSelection& selection() const { return *m_selection; }
    /// That of the Lab's current simulation.
    const gpu::Module& currentModule() const;

    QSize shownSize() const override { return size() * devicePixelRatio(); }
    QImage picture(QSize pixels, bool withLegend) override;

signals:
    void deviceChanged(const QString& name, bool software);
    /// A frame has been drawn that shows a state which no frame before it did.
    void stateShown();
    /// The viewport gets another when its window is made anew.
    void deviceLost();

protected:
    void initialize(QRhiCommandBuffer* commands) override;
    void render(QRhiCommandBuffer* commands) override;
    void releaseResources() override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void addControls();
    void lendDevice();
    void lookForLoss();
    void takeDeviceBack();
    void makeRenderer();
    void refresh();
    QString readoutAt(QPointF point);
    QRectF pictureRect() const;
    std::optional<SceneProjection> projection() const;

    Lab& m_lab;
    const gpu::Modules& m_modules;
    SceneSelection* m_selection;
    SceneOverlay* m_items;
    LegendOverlay* m_legend;
    QLabel* m_idleNote;
    std::unique_ptr<gpu::Device> m_device;
    std::unique_ptr<gpu::DeviceFactory> m_factory;
    std::unique_ptr<gpu::Renderer> m_renderer;
    std::unique_ptr<gpu::Frame> m_frame; ///< from render() until Qt has run it
    QString m_drawingFailure;
    bool m_isMoving = false; ///< the camera or a knob has changed just now
    QTimer m_untilStill;
    QTimer m_lossWatch;
    bool m_hasDrawn = false;
    bool m_hasNewState = false;
};

} // namespace meniscus::ui
