// Chooses what the left button does in the viewport, from the tools that the simulation declares.
#pragma once

#include <QWidget>

class QActionGroup;

namespace meniscus {
class Lab;
struct PointerTool;
struct SimulationType;
} // namespace meniscus

namespace meniscus::ui {

/// The key of the one tool that is the window's own, and that the simulation never sees.
inline constexpr auto kRulerTool = "ruler";

/// It hides where there is nothing to choose. A tool's icon is resources/icons/tool-KEY.svg.
class ToolStrip : public QWidget
{
    Q_OBJECT

public:
    ToolStrip(Lab& lab, QWidget* parent);

signals:
    /// Empty for selecting and orbiting.
    void toolChanged(const QString& key);
    void markersToggled(bool shown);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showTools(const SimulationType& type);
    void addTool(const PointerTool& tool);
    QAction* addButton(const QString& icon, const QString& label, const QString& help,
                       const QKeySequence& key);

    const SimulationType* m_type = nullptr;
    QActionGroup* m_tools;
};

} // namespace meniscus::ui
