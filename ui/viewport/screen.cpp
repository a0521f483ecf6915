#include "ui/viewport/screen.h"

#include "gpu/device/vulkan_backend.h"

#include <QPainter>
#include <QRhiWidget>
#include <QTimer>
#include <rhi/qrhi.h>

namespace meniscus::ui {
namespace {

/// While the window is resized, the last picture stands in until one of the new size comes.
void paintFitted(QPainter& painter, const QRectF& area, const QImage& image, const QColor& ground)
{
    QRectF place(QPointF(), QSizeF(image.size()).scaled(area.size(), Qt::KeepAspectRatio));
    place.moveCenter(area.center());
    const bool fills =
        !image.isNull() && area.width() - place.width() < 1 && area.height() - place.height() < 1;
    if (!fills)
        painter.fillRect(area, ground);
    if (!image.isNull())
        painter.drawImage(fills ? area : place, image);
}

class PlainScreen : public QWidget, public Screen
{
public:
    PlainScreen(QWidget& parent, Hooks hooks) : QWidget(&parent), m_hooks(std::move(hooks))
    {
        setAttribute(Qt::WA_OpaquePaintEvent);
    }

    QWidget& widget() override { return *this; }
    QImage::Format format() const override { return QImage::Format_RGB32; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        paintFitted(painter, rect(), picture(), palette().color(QPalette::Base));
        m_hooks.painted();
    }

private:
    Hooks m_hooks;
};

class RhiScreen : public QRhiWidget, public Screen
{
public:
    RhiScreen(QWidget& parent, Hooks hooks) : m_hooks(std::move(hooks))
    {
        setApi(Api::Vulkan); // before it has a window, which takes its API
        setParent(&parent);
        m_lossWatch.callOnTimeout(this, &RhiScreen::lookForLoss);
    }

    QWidget& widget() override { return *this; }
    QImage::Format format() const override { return QImage::Format_RGBX8888; }

protected:
    void initialize(QRhiCommandBuffer* /*commands*/) override
    {
        constexpr int kLossWatchMs = 500;
        m_rhi = rhi();
        m_backend = std::make_unique<gpu::VulkanBackend>(*m_rhi);
        m_lossWatch.start(kLossWatchMs);
    }

    void render(QRhiCommandBuffer* commands) override
    {
        if (!commands)
            return;
        QImage image = picture();
        if (const QSize size = colorTexture()->pixelSize(); image.size() != size) {
            image = QImage(size, format());
            QPainter painter(&image);
            paintFitted(painter, image.rect(), picture(), palette().color(QPalette::Base));
        }
        QRhiResourceUpdateBatch* batch = rhi()->nextResourceUpdateBatch();
        batch->uploadTexture(colorTexture(), image);
        commands->resourceUpdate(batch);
    }

    void releaseResources() override
    {
        m_lossWatch.stop();
        m_backend.reset();
        m_rhi = nullptr;
    }

    void paintEvent(QPaintEvent* event) override
    {
        // A loss can leave Qt within a frame, and it would then start another on top of it.
        if (m_rhi && (m_backend->isLost() || m_rhi->isDeviceLost() || m_rhi->isRecordingFrame()))
            return;
        QRhiWidget::paintEvent(event);
        m_hooks.painted();
    }

private:
    /// On a timer, as the device can also be lost while Qt puts the window on the screen.
    void lookForLoss()
    {
        m_backend->checkForLoss();
        if (m_backend->isLost() || m_rhi->isDeviceLost())
            m_hooks.lostDevice();
    }

    Hooks m_hooks;
    QRhi* m_rhi = nullptr; ///< rhi() dangles for a while where Qt has replaced the device by itself
    std::unique_ptr<gpu::VulkanBackend> m_backend;
    QTimer m_lossWatch;
};

} // namespace

void Screen::present(const QImage& image)
{
    m_picture = image;
    widget().update();
}

Screen* Screen::make(Kind kind, QWidget& parent, Hooks hooks)
{
    if (kind == Kind::Rhi)
        return new RhiScreen(parent, std::move(hooks));
    return new PlainScreen(parent, std::move(hooks));
}

} // namespace meniscus::ui
