// A panel of editors for the current simulation's knobs, made from their declarations.
#pragma once

#include "core/model/knob.h"

#include <QScrollArea>

class QGridLayout;

namespace meniscus {
class Lab;
struct SimulationType;
} // namespace meniscus

namespace meniscus::ui {

class KnobEditor;

class Inspector : public QScrollArea
{
public:
    /// Shows the knobs that have one of these effects.
    Inspector(Lab& lab, QList<Knob::Effect> effects);

    QSize sizeHint() const override;

private:
    struct Row
    {
        const Knob* knob;
        KnobEditor* editor;
        QList<QWidget*> widgets; ///< all that the row has, the editor too
    };

    void showPreset();
    void build();
    void addRow(QGridLayout& grid, const Knob& knob);
    void showKnobs(const QStringList& keys);

    Lab& m_lab;
    QList<Knob::Effect> m_effects;
    const SimulationType* m_type = nullptr;
    std::vector<Row> m_rows;
};

} // namespace meniscus::ui
