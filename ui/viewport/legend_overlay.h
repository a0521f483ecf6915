// The renderer's colour scale, over a corner of the viewport.
#pragma once

#include "gpu/renderer.h"

#include <QWidget>

namespace meniscus::ui {

class LegendOverlay : public QWidget
{
public:
    LegendOverlay();

    void setLegend(const gpu::Legend& legend);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    gpu::Legend m_legend;
};

} // namespace meniscus::ui
