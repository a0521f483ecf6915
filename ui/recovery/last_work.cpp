#include "ui/recovery/last_work.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "core/preset/preset_file.h"

#include <QFileInfo>
#include <QSettings>

namespace meniscus::ui {
namespace {

/// A file's path or a built-in preset's name; or else the preset itself, if it has neither.
constexpr auto kSourceKey = "last/source";
constexpr auto kPresetKey = "last/preset";

/// Empty unless the preset is that one, as it is on this desktop and this device.
QString builtInNameOf(const Lab& lab, const Preset& preset)
{
    const QString name = fileStemFor(preset.name);
    for (const QString& each : builtInPresetNames().contains(name) ? QStringList{name} : builtInPresetNames())
        if (lab.read(each) == preset)
            return each;
    return {};
}

} // namespace

void keepAsLastWork(const Lab& lab)
{
    const Document& document = lab.document();
    const QString source = document.source.isEmpty() ? builtInNameOf(lab, document.saved)
                                                     : QFileInfo(document.source).absoluteFilePath();
    QSettings settings;
    settings.setValue(kSourceKey, source);
    settings.setValue(kPresetKey, source.isEmpty() ? QString(formatPreset(document.saved, {})) : QString());
}

QString reopenLastWork(Lab& lab)
{
    const QSettings settings;
    const QString source = settings.value(kSourceKey).toString();
    const QByteArray json = settings.value(kPresetKey).toString().toUtf8();
    if (source.isEmpty() && json.isEmpty())
        return {};
    try {
        const Preset preset = source.isEmpty() ? parsePreset(json, lab.types(), {}) : lab.read(source);
        preset.type->check(preset);
        lab.load(preset, source.isEmpty() ? QString() : fileToSaveTo(source));
        return {};
    } catch (const std::exception& exception) {
        return "Your last work can't be opened again. " + describe(exception);
    }
}

} // namespace meniscus::ui
