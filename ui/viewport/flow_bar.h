// The buttons in the viewport that fit the colour scales and open the profile. Each shows only where it
// applies.
#pragma once

#include "ui/viewport/renderer_visit.h"

#include <QWidget>

class QToolButton;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class ProfileWindow;

class FlowBar : public QWidget
{
public:
    FlowBar(Lab& lab, RendererVisit visit);

    /// There is a new picture. `automaticScales` is as the renderer gives it.
    void follow(const Values& automaticScales, bool hasRuler);

private:
    QToolButton* addButton(const char* name, const QString& text, const QString& help);
    void fit();
    void showProfile();

    Lab& m_lab;
    RendererVisit m_visit;
    Values m_automaticScales;
    QToolButton* m_fit = nullptr;
    QToolButton* m_automatic = nullptr;
    QToolButton* m_openProfile = nullptr;
    ProfileWindow* m_profile = nullptr;
};

} // namespace meniscus::ui
