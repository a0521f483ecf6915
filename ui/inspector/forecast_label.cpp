#include "ui/inspector/forecast_label.h"

#include "core/lab/lab.h"
#include "ui/messages.h"

namespace meniscus::ui {
namespace {

constexpr QColor kRefusalColor(0xb3, 0x26, 0x1e);

} // namespace

ForecastLabel::ForecastLabel(const Lab& lab) : m_lab(lab)
{
    setObjectName("forecast");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setContentsMargins(8, 2, 8, 4);
    setAutoFillBackground(true);
}

void ForecastLabel::showFor(const Values& values)
{
    Values changed = m_lab.preset().knobs;
    changed.insert(values);
    const bool isPreview = changed != m_lab.preset().knobs;
    const Forecast forecast = m_lab.forecast(values);
    const QString needs = QStringList(forecast.needs).replaceInStrings(" ", "\u00a0").join(" · ");
    const bool isRefused = !forecast.refusal.isEmpty();
    setText(isRefused   ? "Would be refused. " + inFormWords(forecast.refusal, m_lab.preset())
            : isPreview ? "Would restart with\n" + needs
                        : needs);
    QPalette colors;
    if (isRefused) {
        colors.setColor(QPalette::Highlight, kRefusalColor);
        colors.setColor(QPalette::HighlightedText, Qt::white);
    }
    setPalette(colors);
    setBackgroundRole(isPreview ? QPalette::Highlight : QPalette::Window);
    setForegroundRole(isPreview ? QPalette::HighlightedText : QPalette::WindowText);
}

} // namespace meniscus::ui
