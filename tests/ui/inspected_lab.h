// A fake Lab with an inspector on the screen, and the means to type into it.
#pragma once

#include "tests/support/fake_lab.h"
#include "ui/inspector/inspector.h"

#include <QLineEdit>
#include <QTest>

namespace meniscus::test {

struct InspectedLab : FakeLab
{
    InspectedLab()
    {
        inspector.show();
        if (!QTest::qWaitForWindowActive(&inspector))
            qFatal("The inspector was never shown.");
    }

    template <typename Control>
    Control* control(const QString& key, int index = 0)
    {
        return inspector.findChild<QWidget*>(key)->findChildren<Control*>().at(index);
    }

    QLineEdit* type(const QString& key, const QString& text, int index = 0)
    {
        auto* field = control<QLineEdit>(key, index);
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, text);
        return field;
    }

    void enter(const QString& key, const QString& text, int index = 0)
    {
        QTest::keyClick(type(key, text, index), Qt::Key_Return);
    }

    ui::Inspector inspector{lab, {Knob::Effect::Live, Knob::Effect::Restart, Knob::Effect::Display}};
};

} // namespace meniscus::test
