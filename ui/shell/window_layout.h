// Where a window's docks stand: remembered between starts, reset, and put away for a full-screen viewport.
#pragma once

#include <QObject>

class QDockWidget;
class QMainWindow;
class QMenu;

namespace meniscus::ui {

class WindowLayout : public QObject
{
public:
    /// Takes the docks as they stand as the default, then restores the remembered layout if it is sound.
    explicit WindowLayout(QMainWindow& window);

    /// Adds an entry for each panel, and those that reset the layout and fill the screen.
    void fillMenu(QMenu& menu);

    void save() const;
    void reset();
    void setFullScreen(bool fullScreen);

private:
    QList<QDockWidget*> docks() const;
    QByteArray capture() const;
    bool restore(const QByteArray& layout);
    void placeNewDock(QDockWidget& dock, Qt::DockWidgetArea area, const QList<QDockWidget*>& neighbours);
    void rescueLostDocks();

    QMainWindow& m_window;
    QByteArray m_defaultDocks;
    QByteArray m_beforeFullScreen; ///< empty while the window is an ordinary one
};

} // namespace meniscus::ui
