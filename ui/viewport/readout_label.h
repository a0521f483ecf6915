// Shows the value under the pointer. Asking for it costs a frame, so it does so only a few times a second.
#pragma once

#include <QLabel>
#include <QTimer>

namespace meniscus::ui {

class ReadoutLabel : public QLabel
{
public:
    /// `read` takes a point of the viewport.
    ReadoutLabel(QWidget& viewport, std::function<QString(QPointF)> read);

    /// The picture has changed.
    void refreshSoon();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::function<QString(QPointF)> m_read;
    std::optional<QPointF> m_pointer;
    QTimer m_wait;
};

} // namespace meniscus::ui
