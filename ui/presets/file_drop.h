// Takes the files that are dropped on a window.
#pragma once

#include <QObject>

namespace meniscus::ui {

class FileDrop : public QObject
{
    Q_OBJECT

public:
    explicit FileDrop(QWidget& window);

signals:
    /// Comes after the drop has ended, or a question would hold up the program that the drag came from.
    void dropped(const QStringList& paths);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace meniscus::ui
