// A panel of editors for the current simulation's knobs, made from their declarations.
#pragma once

#include "core/model/knob.h"

#include <QSet>
#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QLabel;
class QLineEdit;
class QScrollArea;
class QToolButton;

namespace meniscus {
class Lab;
struct SimulationType;
} // namespace meniscus

namespace meniscus::ui {

class KnobRow;

class Inspector : public QWidget
{
public:
    /// Shows the knobs that have one of these effects. Those that restart bring the quality levels along.
    Inspector(Lab& lab, QList<Knob::Effect> effects);
    ~Inspector() override;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

    /// Gives the keyboard to the search, from which Return goes on to the first match.
    void startSearch();

private:
    struct Group
    {
        QToolButton* heading;
        QList<KnobRow*> rows;
    };

    void addRestartParts(QBoxLayout& top);
    void showPreset();
    void build();
    void releaseRows();
    QToolButton* makeHeading(const QString& group);
    KnobRow* makeRow(const Knob& knob);
    void showKnobs(const QStringList& keys);
    void editFirstMatch();
    void filter();
    void showForecast(const Values& values);

    Lab& m_lab;
    QList<Knob::Effect> m_effects;
    const SimulationType* m_type = nullptr;
    QLineEdit* m_search;
    QCheckBox* m_changedOnly;
    QScrollArea* m_scroll;
    QLabel* m_nothing = nullptr;
    QLabel* m_forecast = nullptr;
    std::vector<Group> m_groups;
    QSet<QString> m_collapsed; ///< the object names of headings
    bool m_dragging = false;
};

} // namespace meniscus::ui
