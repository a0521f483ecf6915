#include "ui/scene/summary_label.h"

#include "ui/controls.h"

#include <QFuture>

namespace meniscus::ui {

SummaryLabel::SummaryLabel()
{
    setObjectName("summary");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setContentsMargins(8, 0, 4, 4);
    hide();
}

void SummaryLabel::summarize(const Preset& preset, const ItemRef& ref)
{
    if (!ref.isIn(preset.scene) || !preset.type->sceneEditor)
        return;
    // The camera is among the knobs, and changes with each move of the mouse.
    Question question{preset, ref};
    for (const Knob& knob : preset.type->knobs)
        if (knob.effect == Knob::Effect::Camera)
            question.preset.knobs[knob.key] = knob.defaultValue;
    if (std::exchange(m_latest, question) != question && !m_isWaiting)
        ask();
}

/// One question at a time, so that a drag leaves no queue behind.
void SummaryLabel::ask()
{
    m_isWaiting = true;
    QtFuture::makeReadyVoidFuture()
        .then(QtFuture::Launch::Async,
              [asked = m_latest] { return asked.preset.type->sceneEditor->summary(asked.preset, asked.ref); })
        .then(this, [this, asked = m_latest](const ItemSummary& summary) {
            m_isWaiting = false;
            summary.isWarning ? showProblem(*this, summary.text) : showNote(*this, summary.text);
            setVisible(!summary.text.isEmpty());
            if (asked != m_latest)
                ask();
        });
}

} // namespace meniscus::ui
