#include "ui/signals/overlay_store.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "core/text.h"

#include <QSettings>

namespace meniscus::ui {
namespace {

constexpr int kOverlayFormat = 1;
constexpr std::array kOverlayAxisKeys{"time", "value"};

QString overlayGroup(const QString& metric)
{
    return "overlays/" + QString::fromLatin1(metric.toUtf8().toPercentEncoding());
}

/// The file may have been edited since, so a column that has left its place is looked for by its name.
size_t rememberedColumn(const MeasuredTable& table, size_t place, const QString& name)
{
    // U+FFFD stands for any letter of a file that is not in Unicode.
    const auto hasName = [&](const MeasuredTable::Column& column) {
        return std::ranges::equal(
            column.name, name, [](QChar a, QChar b) { return a == b || a == QChar::ReplacementCharacter; });
    };
    if (place < table.columns.size() && hasName(table.columns[place]))
        return place;
    const auto found = std::ranges::find_if(table.columns, hasName);
    if (found == table.columns.end())
        throw badInput(QString("no longer has the column \"%1\".").arg(name));
    return size_t(found - table.columns.begin());
}

Overlay rememberedOverlay(const QSettings& settings)
{
    const QString path = settings.value("path").toString();
    const auto table = std::make_shared<MeasuredTable>(readMeasuredTable(path));
    Overlay::Axes axes;
    for (size_t i = 0; i < axes.size(); ++i) {
        const QStringList parts = settings.value(kOverlayAxisKeys[i]).toStringList();
        axes[i] = {
            within(path, [&] { return rememberedColumn(*table, parts.value(0).toUInt(), parts.value(1)); }),
            parts.value(2).toDouble(), parts.value(3).toDouble()};
    }
    return {path, table, axes};
}

} // namespace

const std::optional<Overlay>& OverlayStore::find(const QString& metric) const
{
    const auto [known, isNew] = m_known.try_emplace(metric);
    if (!isNew)
        return known->second;
    QSettings settings;
    settings.beginGroup(overlayGroup(metric));
    try {
        if (settings.value("format").toInt() == kOverlayFormat)
            known->second = rememberedOverlay(settings);
    } catch (const std::exception& exception) {
        settings.remove("");
        m_lab.report(
            Lab::Severity::Warning,
            QString("The measured data over %1 is no longer shown. %2").arg(metric, describe(exception)));
    }
    return known->second;
}

void OverlayStore::set(const QString& metric, const std::optional<Overlay>& overlay)
{
    m_known[metric] = overlay;
    QSettings settings;
    settings.beginGroup(overlayGroup(metric));
    settings.remove("");
    if (!overlay)
        return;
    settings.setValue("format", kOverlayFormat);
    settings.setValue("path", overlay->path());
    for (size_t i = 0; i < kOverlayAxisKeys.size(); ++i) {
        const auto [column, scale, shift] = overlay->axes()[i];
        settings.setValue(kOverlayAxisKeys[i],
                          QStringList{QString::number(column), overlay->table()->columns[column].name,
                                      exactNumber(scale), exactNumber(shift)});
    }
}

} // namespace meniscus::ui
