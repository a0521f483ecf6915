// A panel of editors for the current simulation's knobs, made from their declarations.
#pragma once

#include "core/model/knob.h"

#include <QHash>
#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QLabel;
class QLineEdit;
class QScrollArea;

namespace meniscus {
class Lab;
struct SimulationType;
} // namespace meniscus

namespace meniscus::ui {

class ForecastLabel;
class GroupHeading;
class KnobRow;
class MenuRow;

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
        GroupHeading* heading;
        QList<KnobRow*> rows;
        QLabel* summary;
        MenuRow* menu = nullptr;

        /// Why none of its rows has an effect; empty if one has.
        QString inactiveReason() const;
        /// A click on a group holds only while it goes on applying, or not applying.
        QString stateKey() const;
    };

    void addRestartParts(QBoxLayout& top);
    void showPreset();
    void build();
    void releaseRows();
    GroupHeading* makeHeading(const QString& group);
    KnobRow* makeRow(const Knob& knob);
    void showKnobs(const QStringList& keys);
    void showWhatFollows();
    Value automaticValue(const Knob& knob) const;
    void editFirstMatch();
    void filter();
    bool filterGroup(const Group& group, const QStringList& words);
    void showForecast(const Values& values);

    Lab& m_lab;
    QList<Knob::Effect> m_effects;
    const SimulationType* m_type = nullptr;
    QLineEdit* m_search;
    QCheckBox* m_changedOnly;
    QScrollArea* m_scroll;
    QLabel* m_nothing = nullptr;
    ForecastLabel* m_forecast = nullptr;
    std::vector<Group> m_groups;
    QHash<QString, bool> m_opened; ///< by a click, under the stateKey() of the group
    bool m_dragging = false;
};

} // namespace meniscus::ui
