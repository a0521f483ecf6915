#include "ui/shell/appearance.h"

#include "ui/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenu>
#include <QPainter>
#include <QPainterStateGuard>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleHints>
#include <QStyleOption>

namespace meniscus::ui {
namespace {

constexpr auto kThemeKey = "theme";

struct RoleColors
{
    QPalette::ColorRole role;
    QRgb light;
    QRgb dark;
};

constexpr RoleColors kRoleColors[] = {
    {QPalette::WindowText, 0x1f2630, 0xdde3ea},  {QPalette::Text, 0x1f2630, 0xdde3ea},
    {QPalette::ButtonText, 0x1f2630, 0xdde3ea},  {QPalette::ToolTipText, 0x1f2630, 0xdde3ea},
    {QPalette::Base, 0xffffff, 0x1a1f27},        {QPalette::AlternateBase, 0xf4f6f9, 0x20262f},
    {QPalette::ToolTipBase, 0xffffff, 0x323b48}, {QPalette::PlaceholderText, 0x606b79, 0x939eac},
    {QPalette::Highlight, 0x1f74c4, 0x2f7fcc},   {QPalette::HighlightedText, 0xffffff, 0xffffff},
    {QPalette::Accent, 0x1f74c4, 0x4fa3ee},      {QPalette::Link, 0x1763ac, 0x6db6f5},
};

/// Fusion, as other styles ignore the palette. Its own buttons on a dock are black in any theme.
class WorkbenchStyle : public QProxyStyle
{
public:
    WorkbenchStyle() : QProxyStyle("Fusion") {}

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override
    {
        if (icon == SP_TitleBarCloseButton || icon == SP_DockWidgetCloseButton)
            return themedIcon("close");
        return icon == SP_TitleBarNormalButton ? themedIcon("float")
                                               : QProxyStyle::standardIcon(icon, option, widget);
    }

    /// Only some of a dialog's buttons would have an icon, and in colours of their own.
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override
    {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, answer);
    }

    /// Fusion outlines a check box darker than the window, which a dark theme can't show.
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox || !isDark(option->palette) ||
            option->state.testFlag(State_HasFocus))
            return;
        const QPainterStateGuard guard(painter);
        painter->setPen(option->palette.color(QPalette::Disabled, QPalette::Text));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
    }
};

void applyTheme(const QString& choice)
{
    const bool desktopIsDark = QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
    QApplication::setPalette(themePalette(choice == "dark" || (choice != "light" && desktopIsDark)));
}

} // namespace

QPalette themePalette(bool dark)
{
    // The shades of frames and bevels follow from these two.
    QPalette palette(QColor(dark ? 0x333c49 : 0xf3f5f8), QColor(dark ? 0x262d37 : 0xeef1f5));
    for (const RoleColors& colors : kRoleColors)
        palette.setColor(colors.role, dark ? colors.dark : colors.light);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::PlaceholderText})
        palette.setColor(QPalette::Disabled, role, dark ? 0x6b7683 : 0x9aa3ae);
    palette.setColor(QPalette::Disabled, QPalette::Highlight, dark ? 0x4a5563 : 0xb4bcc6);
    return palette;
}

void offerThemes(QMenu& menu)
{
    QApplication::setStyle(new WorkbenchStyle);
    const QString remembered = QSettings().value(kThemeKey).toString();
    auto* group = new QActionGroup(&menu);
    using Choice = std::pair<const char*, const char*>;
    for (const auto& [choice, label] :
         {Choice{"desktop", "&Follow the Desktop"}, {"light", "&Light"}, {"dark", "&Dark"}}) {
        QAction* action = group->addAction(label);
        action->setData(choice);
        action->setCheckable(true);
        action->setChecked(remembered == choice || group->actions().size() == 1);
    }
    menu.addActions(group->actions());

    const auto follow = [group] { applyTheme(group->checkedAction()->data().toString()); };
    QObject::connect(group, &QActionGroup::triggered, group, [follow](const QAction* action) {
        QSettings().setValue(kThemeKey, action->data());
        follow();
    });
    QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, group, follow);
    follow();
}

} // namespace meniscus::ui
