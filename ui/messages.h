// What the Lab reports, as the window says it.
#pragma once

#include "core/lab/lab.h"

#include <QSet>

namespace meniscus::ui {

/// With the labels of knobs and fields, and the titles of items, in place of their keys. A message about a
/// preset's file keeps them, as that is where it must be mended.
QString inFormWords(const QString& message, const Preset& preset);

/// Passes the Lab's reports on in those words. What a run warns of as it starts is left out if the start
/// before it, of the same preset, has said so already.
class Messages : public QObject
{
    Q_OBJECT

public:
    Messages(const Lab& lab, QObject* parent);

signals:
    void shown(meniscus::Lab::Severity severity, const QString& message);

private:
    struct Warned
    {
        QSet<QString> atLastStart;
        QSet<QString> atThisStart;
    };

    void followStart();
    void pass(Lab::Severity severity, const QString& message);

    const Lab& m_lab;
    std::map<const SimulationType*, Warned> m_warned;
    bool m_isStarting = false;
};

} // namespace meniscus::ui
