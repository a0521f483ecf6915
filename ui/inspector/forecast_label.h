// Says what the current simulation needs, or what a change that restarts it would come to.
#pragma once

#include "core/model/knob.h"

#include <QLabel>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class ForecastLabel : public QLabel
{
public:
    explicit ForecastLabel(const Lab& lab);

    /// With no values, it shows the needs of the settings as they are.
    void showFor(const Values& values);

private:
    const Lab& m_lab;
};

} // namespace meniscus::ui
