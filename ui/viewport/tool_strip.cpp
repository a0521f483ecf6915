#include "ui/viewport/tool_strip.h"

#include "core/lab/lab.h"
#include "core/model/picture_look.h"
#include "ui/theme.h"

#include <QActionGroup>
#include <QPainter>
#include <QToolButton>
#include <QVBoxLayout>

namespace meniscus::ui {

ToolStrip::ToolStrip(Lab& lab, QWidget* parent) : QWidget(parent), m_tools(new QActionGroup(this))
{
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(2, 2, 2, 2);
    column->setSpacing(0);
    connect(&lab, &Lab::presetReplaced, this, [this, &lab] { showTools(*lab.preset().type); });
    showTools(*lab.preset().type);
}

void ToolStrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().window());
    painter.drawRoundedRect(rect(), 4, 4);
}

void ToolStrip::showTools(const SimulationType& type)
{
    if (std::exchange(m_type, &type) == &type)
        return;
    qDeleteAll(findChildren<QToolButton*>());
    addTool({{}, "Select", "Click an item to select it, and drag to move it. Drag elsewhere to orbit."});
    for (const PointerTool& tool : type.tools)
        addTool(tool);
    if (std::ranges::count(type.knobs, kRulerShown, &Knob::key) > 0)
        addTool({kRulerTool, "Ruler",
                 "Drag to measure on the slice or on the glass, and for a profile. Click to put the ruler "
                 "away."});
    m_tools->actions().constFirst()->trigger();
    if (type.sceneEditor) {
        QAction* markers =
            addButton("markers", "Markers", "Shows the items' outlines, markers and names.", Qt::Key_M);
        markers->setChecked(true);
        connect(markers, &QAction::toggled, this, &ToolStrip::markersToggled);
    }
    emit markersToggled(true);
    setVisible(!type.tools.empty() || type.sceneEditor);
}

void ToolStrip::addTool(const PointerTool& tool)
{
    const QKeySequence key(QString::number(m_tools->actions().size() + 1));
    QAction* action =
        addButton("tool-" + (tool.key.isEmpty() ? "select" : tool.key), tool.label, tool.help, key);
    m_tools->addAction(action);
    connect(action, &QAction::triggered, this, [this, key = tool.key] { emit toolChanged(key); });
}

QAction* ToolStrip::addButton(const QString& icon, const QString& label, const QString& help,
                              const QKeySequence& key)
{
    auto* button = new QToolButton;
    auto* action = new QAction(themedIcon(icon), label, button);
    action->setObjectName(icon);
    action->setCheckable(true);
    action->setShortcut(key);
    action->setToolTip(
        QString("<b>%1</b> (%2)<br>%3").arg(label, key.toString(QKeySequence::NativeText), help));
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setIconSize({20, 20});
    button->setAccessibleName(label);
    button->setAccessibleDescription(help);
    layout()->addWidget(button);
    return action;
}

} // namespace meniscus::ui
