// Uses the window's own controls at random. The choices follow from the seed, but their timing does not.
#pragma once

#include "core/lab/lab.h"
#include "core/preset/preset_file.h"
#include "ui/chart/chart_view.h"
#include "ui/inspector/knob_editor.h"
#include "ui/presets/preset_actions.h"
#include "ui/rewind/view_area.h"

#include "ui/viewport/viewport.h"
#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QPointer>
#include <QRandomGenerator>
#include <QSlider>
#include <QTest>
#include <QTimer>
#include <QToolButton>

namespace meniscus::test {

class RandomUser
{
public:
    RandomUser(Lab& lab, QMainWindow& window, quint32 seed) : m_lab(lab), m_window(window), m_random(seed)
    {
        m_dismisser.callOnTimeout(&RandomUser::dismissDialog);
        m_dismisser.start(50);
    }

    /// Does one thing, and returns what kind of thing that was.
    QString act()
    {
        static constexpr Habit kHabits[] = {
            {"knob edits", 6, &RandomUser::editKnob},
            {"scene edits", 4, &RandomUser::editScene},
            {"undo and redo", 3, &RandomUser::undoOrRedo},
            {"presets", 1, &RandomUser::openPreset},
            {"switches", 1, &RandomUser::switchSimulation},
            {"play, step and reset", 3, &RandomUser::useTransport},
            {"snapshots", 2, &RandomUser::useSnapshot},
            {"rewinds", 2, &RandomUser::rewind},
            {"strokes", 2, &RandomUser::strokeViewport},
            {"resizes", 1, &RandomUser::resize},
            {"docking", 3, &RandomUser::moveDock},
            {"menu commands", 2, &RandomUser::useAnyCommand},
        };
        QList<const Habit*> weighted;
        for (const Habit& habit : kHabits)
            weighted.insert(0, habit.weight, &habit);
        const Habit* habit = anyOf(weighted);
        (this->*habit->act)();
        QTest::qWait(m_random.bounded(60));
        return habit->name;
    }

    /// The menus' command with this text, as a toolbar would show it, or with this key.
    void command(const QString& textOrKey) const
    {
        for (QAction* action : commandsIn(*m_window.menuBar()))
            if (action->iconText() == textOrKey || action->shortcut().toString() == textOrKey)
                return action->trigger();
    }

private:
    struct Habit
    {
        const char* name;
        int weight;
        void (RandomUser::*act)();
    };

    static void dismissDialog()
    {
        const auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (question && question->button(QMessageBox::Discard))
            question->button(QMessageBox::Discard)->click();
        else if (QWidget* dialog = QApplication::activeModalWidget())
            dialog->close();
    }

    static QList<QAction*> commandsIn(const QWidget& menu)
    {
        QList<QAction*> found;
        for (QAction* action : menu.actions())
            if (action->isEnabled() && action->isVisible() && !action->isSeparator())
                found += action->menu() ? commandsIn(*action->menu()) : QList{action};
        return found;
    }

    template <typename Item>
    Item anyOf(const QList<Item>& items)
    {
        return items.value(m_random.bounded(std::max<qsizetype>(items.size(), 1)));
    }

    bool chance(double share) { return m_random.generateDouble() < share; }
    QPoint anyPointOf(const QWidget& widget)
    {
        return {m_random.bounded(widget.width() + 1), m_random.bounded(widget.height() + 1)};
    }

    QDockWidget* bringUp(const QString& name) const
    {
        auto* dock = m_window.findChild<QDockWidget*>(name);
        dock->show();
        dock->raise();
        return dock;
    }

    void drag(const QPointer<QWidget>& widget, Qt::MouseButton button)
    {
        QTest::mousePress(widget, button, {}, anyPointOf(*widget));
        for (int move = 0; move < 3 && widget; ++move) {
            QTest::mouseMove(widget, anyPointOf(*widget));
            QTest::qWait(10);
        }
        if (widget)
            QTest::mouseRelease(widget, button, {}, anyPointOf(*widget));
    }

    /// A knob that restarts stays near its preset's value, as the ends of its slider need a real GPU.
    void useEditorIn(const QWidget& panel)
    {
        QList<ui::KnobEditor*> editors = panel.findChildren<ui::KnobEditor*>();
        editors.removeIf([](const QWidget* editor) { return !editor->isVisible() || !editor->isEnabled(); });
        ui::KnobEditor* editor = anyOf(editors);
        if (!editor)
            return;
        const std::vector<Knob>& knobs = m_lab.preset().type->knobs;
        const auto knob = std::ranges::find(knobs, editor->objectName(), &Knob::key);
        const bool restarts = knob != knobs.end() && knob->effect == Knob::Effect::Restart;
        if (auto* box = editor->findChild<QCheckBox*>()) {
            box->click();
        } else if (auto* choice = editor->findChild<QComboBox*>()) {
            QTest::keyClick(choice, chance(0.5) ? Qt::Key_Down : Qt::Key_Up);
        } else if (auto* slider = editor->findChild<QSlider*>(); slider && !restarts && chance(0.5)) {
            slideAnywhere(*slider);
        } else if (QLineEdit* field = anyOf(editor->findChildren<QLineEdit*>())) {
            const Value saved = m_lab.document().saved.knobs.value(editor->objectName(), QString());
            retype(*field, std::holds_alternative<double>(saved) ? std::get<double>(saved)
                                                                 : field->text().toDouble());
        }
    }

    void slideAnywhere(QSlider& slider)
    {
        const QPointer<QSlider> alive(&slider);
        slider.setSliderDown(true);
        for (int move = 0; move < 3 && alive; ++move) {
            slider.setSliderPosition(m_random.bounded(slider.maximum() + 1));
            QTest::qWait(10);
        }
        if (alive)
            slider.setSliderDown(false);
    }

    void retype(QLineEdit& field, double near)
    {
        const QStringList nonsense{"", "-1", "1e300", "nan", "0", "1,5,", "#ff8800", "water"};
        const double number = near * (0.8 + 0.4 * m_random.generateDouble());
        field.selectAll();
        field.insert(chance(0.15) ? anyOf(nonsense) : QString::number(number, 'g', near >= 4 ? 1 : 2));
        QTest::keyClick(&field, Qt::Key_Return);
    }

    void editKnob() { useEditorIn(*bringUp(chance(0.6) ? "simulation" : "display")); }

    void editScene()
    {
        const QDockWidget* panel = bringUp("scene");
        if (chance(0.5)) {
            auto* list = panel->findChild<QAbstractItemView*>();
            list->setCurrentIndex(list->model()->index(m_random.bounded(list->model()->rowCount() + 1), 0));
            QTest::qWait(1); // the form is shown from the event loop
            return useEditorIn(*panel);
        }
        QList<QAction*> commands = panel->findChildren<QAction*>(QRegularExpression("/|duplicate"));
        if (QAction* chosen = chance(0.35) ? panel->findChild<QAction*>("remove") : anyOf(commands))
            chosen->trigger();
    }

    void undoOrRedo()
    {
        const char* key = chance(0.6) ? "Ctrl+Z" : "Ctrl+Shift+Z";
        for (int times = m_random.bounded(1, 4); times > 0; --times)
            command(key);
    }

    void openPreset() { m_window.findChild<ui::PresetActions*>()->open(anyOf(builtInPresetNames())); }
    void switchSimulation() { command(anyOf<QString>({"Ctrl+1", "Ctrl+1", "Ctrl+2", "Ctrl+3"})); }
    void useTransport() { command(anyOf<QString>({"Play", "Play", "Pause", "Step", "Reset"})); }
    void useSnapshot() { command(chance(0.5) ? "F5" : "F9"); }

    void rewind()
    {
        QWidget* chart = bringUp("signals")->findChild<ui::ChartView*>();
        QSlider* slider = m_window.centralWidget()->findChild<QSlider*>("time");
        drag(chance(0.5) ? chart : slider, Qt::LeftButton);
        if (const auto& ghosts = m_lab.current().ghosts.list(); !ghosts.empty() && chance(0.1))
            static_cast<ui::ViewArea*>(m_window.centralWidget())->showBeside(*ghosts.back());
    }

    void strokeViewport()
    {
        QWidget* viewport = m_window.findChild<ui::Viewport*>();
        if (QAction* tool = anyOf(viewport->findChildren<QAction*>(QRegularExpression("^tool-"))))
            tool->trigger();
        drag(viewport, chance(0.8) ? Qt::LeftButton : Qt::RightButton);
    }

    void resize() { m_window.resize(m_random.bounded(400, 1280), m_random.bounded(300, 800)); }

    void moveDock()
    {
        const QList<QDockWidget*> docks = m_window.findChildren<QDockWidget*>();
        QDockWidget* dock = anyOf(docks);
        QDockWidget* other = anyOf(docks);
        const auto area = Qt::DockWidgetArea(1 << m_random.bounded(4));
        const int move = m_random.bounded(4);
        if (move == 0)
            dock->toggleViewAction()->trigger();
        else if (move == 1)
            dock->setFloating(!dock->isFloating());
        else if (move == 2 && dock != other && !other->isFloating() && !dock->isFloating())
            m_window.tabifyDockWidget(other, dock);
        else if (!dock->isFloating())
            m_window.addDockWidget(area, dock);
    }

    void useAnyCommand()
    {
        if (QAction* action = anyOf(commandsIn(*m_window.menuBar())); action->iconText() != "Quit")
            action->trigger();
    }

    Lab& m_lab;
    QMainWindow& m_window;
    QRandomGenerator m_random;
    QTimer m_dismisser;
};

} // namespace meniscus::test
