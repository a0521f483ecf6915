#include "ui/inspector/quality_bar.h"

#include "core/lab/lab.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QToolButton>

namespace meniscus::ui {

QualityBar::QualityBar(Lab& lab) : m_lab(lab)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(new QLabel("Quality"));
    row->addSpacing(6);
    size_t most = 0;
    for (const SimulationType* type : lab.types())
        most = std::max(most, type->qualityLevels.size());
    for (qsizetype level = 0; level < qsizetype(most); ++level) {
        auto* button = m_buttons.emplace_back(new QToolButton);
        button->setCheckable(true);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setToolTip("Sets the resolution, and restarts the simulation");
        button->installEventFilter(this);
        row->addWidget(button, 1);
        connect(button, &QToolButton::clicked, this, [this, level] {
            m_lab.setKnobs(knobsOf(level));
            showLevels(); // it may have been refused
        });
    }
    connect(&lab, &Lab::presetReplaced, this, &QualityBar::showLevels);
    connect(&lab, &Lab::knobsChanged, this, &QualityBar::showLevels);
    showLevels();
}

bool QualityBar::eventFilter(QObject* watched, QEvent* event)
{
    const auto* button = static_cast<QWidget*>(watched);
    if ((event->type() == QEvent::Enter || event->type() == QEvent::FocusIn) && button->isVisible())
        emit previewed(knobsOf(m_buttons.indexOf(watched)));
    else if (event->type() == QEvent::Leave || (event->type() == QEvent::FocusOut && button->isVisible()))
        emit previewed({});
    return false;
}

void QualityBar::showLevels()
{
    const auto& levels = m_lab.preset().type->qualityLevels;
    const auto count = qsizetype(levels.size());
    for (qsizetype level = 0; level < m_buttons.size(); ++level) {
        QToolButton* button = m_buttons[level];
        button->setVisible(level < count);
        if (level >= count)
            continue;
        // A shape may allow no resolution between two levels, and then only the finer is offered.
        const Values knobs = knobsOf(level);
        button->setEnabled(level + 1 == count || knobs != knobsOf(level + 1));
        button->setChecked(button->isEnabled() && knobs == m_lab.preset().knobs);
        QFont weighted = font(); // in a dark theme, a pressed button alone is hard to tell
        weighted.setBold(button->isChecked());
        button->setFont(weighted);
        button->setText(levels[level].name);
        button->setAccessibleName(levels[level].name + " quality");
    }
}

Values QualityBar::knobsOf(qsizetype level) const
{
    const Preset& preset = m_lab.preset();
    Values knobs = preset.knobs;
    if (level < qsizetype(preset.type->qualityLevels.size()))
        knobs.insert(preset.type->qualityLevels[level].knobs(preset));
    return knobs;
}

} // namespace meniscus::ui
