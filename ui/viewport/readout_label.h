// Shows the value under the pointer. Asking for it costs a frame, so it does so only a few times a second.
#pragma once

#include <QLabel>
#include <QTimer>

namespace meniscus::ui {

class ReadoutLabel : public QLabel
{
public:
    /// `ask` takes a point of the viewport, and sees to it that answer() is called.
    ReadoutLabel(QWidget& viewport, std::function<void(ReadoutLabel&, QPointF)> ask);

    void answer(const QString& value);

    /// The picture has changed.
    void refreshSoon();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::function<void(ReadoutLabel&, QPointF)> m_ask;
    bool m_isAsking = false;
    std::optional<QPointF> m_pointer;
    QTimer m_wait;
};

} // namespace meniscus::ui
