// Recording in the whole window, with the Runner on its own thread.
#include "tests/support/messages_and_files.h"
#include "tests/ui/whole_window.h"
#include "ui/record/recorder.h"
#include "ui/viewport/viewport.h"

#include <QSignalSpy>

using namespace meniscus;
using namespace meniscus::test;

class WindowRecordTest : public QObject
{
    Q_OBJECT

private slots:
    void lookingRoundLeavesTheFramesAlone()
    {
        WholeWindow w;
        w.lab.setKnobs({{"grid.cell_size", 0.1}});
        w.window.resize(800, 500);
        w.window.show();
        QVERIFY(w.steps());
        const auto& viewport = *w.window.findChild<ui::Viewport*>();
        const QTemporaryDir folder;
        for (const QString name : {"still", "looking"}) {
            ui::Recorder recorder(w.lab, viewport.currentModule(), viewport,
                                  {.folder = folder.filePath(name),
                                   .kinds = {&kFrameExport},
                                   .size = {96, 64},
                                   .stepsPerFrame = 3,
                                   .frames = 5,
                                   .fromStart = true});
            if (name == "looking")
                connect(&recorder, &ui::Recorder::progressed, &recorder, [&] {
                    w.lab.setKnobs({{"camera.yaw", 20.0 * double(recorder.framesTaken())}});
                    w.lab.point({.present = true, .click = true, .at = {0.5, 0.5}});
                });
            QSignalSpy ended(&recorder, &ui::Recorder::ended);
            QVERIFY(ended.wait(kWindowPatienceMs));
            QCOMPARE(ended.first().first().toString(), "");
            QCOMPARE(w.lab.current().run.steps, 12);
        }
        const auto frame = [&](const QString& name, int number) {
            return contentOf(folder.filePath(name + '/' + kFrameExport.fileName(number)));
        };
        QVERIFY(frame("still", 0) != frame("still", 4));
        for (int number = 0; number < 5; ++number)
            QVERIFY(frame("still", number) == frame("looking", number));
        QCOMPARE(toText(w.lab.preset().knobs["camera.yaw"]), "100");
    }
};

int main(int argc, char** argv)
{
    return runOnVirtualDisplay<WindowRecordTest>(argc, argv);
}

#include "window_record_test.moc"
