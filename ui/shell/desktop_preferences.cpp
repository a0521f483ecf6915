#include "ui/shell/desktop_preferences.h"

#include <QProcess>
#include <QSettings>
#include <QStandardPaths>

namespace meniscus::ui {
namespace {

constexpr int kAnswerMs = 500;

QVariant desktopSetting(const QString& file, const QString& key, const QVariant& fallback)
{
    const QString path = QStandardPaths::locate(QStandardPaths::GenericConfigLocation, file);
    return path.isEmpty() ? fallback : QSettings(path, QSettings::IniFormat).value(key, fallback);
}

bool gnomeHasNoAnimations()
{
    if (!qEnvironmentVariable("XDG_CURRENT_DESKTOP").contains("GNOME"))
        return false;
    QProcess gsettings;
    gsettings.start("gsettings", {"get", "org.gnome.desktop.interface", "enable-animations"});
    return gsettings.waitForFinished(kAnswerMs) && gsettings.readAllStandardOutput().trimmed() == "false";
}

} // namespace

bool desktopPrefersReducedMotion()
{
    return desktopSetting("kdeglobals", "KDE/AnimationDurationFactor", 1).toDouble() == 0 ||
           !desktopSetting("gtk-3.0/settings.ini", "Settings/gtk-enable-animations", true).toBool() ||
           gnomeHasNoAnimations();
}

} // namespace meniscus::ui
