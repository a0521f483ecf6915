// Puts finished pictures on the display.
#pragma once

#include <QImage>

#include <functional>

class QWidget;

namespace meniscus::ui {

class Screen
{
public:
    enum class Kind {
        Rhi,
        /// Needs nothing of the GPU, for a software device, and for a display that the GPU can't present to,
        /// as over VNC or `ssh -X`.
        Plain
    };

    struct Hooks
    {
        std::function<void()> painted;
        /// The display's own device is gone. The screen gets another when its window is made anew.
        std::function<void()> lostDevice;
    };

    /// Its widget is a child of `parent`, which owns it.
    static Screen* make(Kind kind, QWidget& parent, Hooks hooks);

    Screen() = default;
    virtual ~Screen() = default;
    Q_DISABLE_COPY_MOVE(Screen)

    virtual QWidget& widget() = 0;
    /// The one that it shows without converting.
    virtual QImage::Format format() const = 0;
    /// One of another size is fitted to the widget. A null one leaves it empty.
    void present(const QImage& image);

protected:
    const QImage& picture() const { return m_picture; }

private:
    QImage m_picture;
};

} // namespace meniscus::ui
