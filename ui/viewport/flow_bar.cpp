#include "ui/viewport/flow_bar.h"

#include "core/lab/lab.h"
#include "ui/viewport/profile_window.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace meniscus::ui {

FlowBar::FlowBar(Lab& lab, RendererVisit visit) : m_lab(lab), m_visit(std::move(visit))
{
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    m_fit = addButton("fit-scales", "Fit to Data",
                      "Fixes both ends of the colour scales at the extremes that are shown now.");
    m_automatic = addButton("automatic-scales", "Automatic", "Makes the colour scales automatic again.");
    m_openProfile = addButton("line-profile", "Profile…", "Plots the flow along the ruler.");
    connect(m_fit, &QToolButton::clicked, this, &FlowBar::fit);
    connect(m_automatic, &QToolButton::clicked, this, [this] { m_lab.setKnobs(m_automaticScales); });
    connect(m_openProfile, &QToolButton::clicked, this, &FlowBar::showProfile);
    follow({}, false);
}

void FlowBar::follow(const Values& automaticScales, bool hasRuler)
{
    m_automaticScales = automaticScales;
    bool isFixed = false;
    for (const auto& [key, value] : automaticScales.asKeyValueRange())
        isFixed |= m_lab.preset().knobs.value(key) != value;
    m_fit->setVisible(!automaticScales.isEmpty());
    m_automatic->setVisible(isFixed);
    m_openProfile->setVisible(hasRuler);
    setVisible(hasRuler || !automaticScales.isEmpty());
    if (m_profile && hasRuler)
        m_profile->refreshSoon();
    else if (m_profile)
        m_profile->hide();
}

QToolButton* FlowBar::addButton(const char* name, const QString& text, const QString& help)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(help);
    button->setAccessibleDescription(help);
    layout()->addWidget(button);
    return button;
}

void FlowBar::fit()
{
    m_visit(*this, [this](gpu::Renderer* renderer, const Preset& preset) {
        return [this, type = preset.type, fitted = renderer ? renderer->fittedScales(preset) : Values()] {
            if (fitted.isEmpty())
                m_lab.report(Lab::Severity::Notice, "There is no water there to fit the colours to.");
            else if (type == m_lab.preset().type)
                m_lab.setKnobs(fitted);
        };
    });
}

void FlowBar::showProfile()
{
    if (!m_profile) {
        m_profile = new ProfileWindow(m_lab, m_visit, parentWidget());
        // In the middle it would cover the ruler.
        QRect corner = m_profile->rect();
        corner.moveBottomRight(window()->geometry().bottomRight());
        m_profile->setGeometry(corner);
    }
    m_profile->show();
    m_profile->raise();
    m_profile->refreshSoon();
}

} // namespace meniscus::ui
