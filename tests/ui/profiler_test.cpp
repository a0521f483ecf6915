#include "core/error.h"
#include "core/files.h"
#include "tests/ui/offscreen_test.h"
#include "ui/profiler/profile_export.h"

#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace meniscus;

namespace {

Timeline timelineOf(int steps)
{
    Timeline timeline;
    for (int step = 1; step <= steps; ++step) {
        PassCosts costs;
        costs.add({"scatter", Processor::Gpu}, 2);
        costs.add({"pressure", Processor::Gpu}, 4 + step % 3);
        costs.add({"record", Processor::Cpu}, 0.5);
        timeline.addAt(step / 60.0, step, 9, costs);
    }
    return timeline;
}

QStringList textsOf(const QByteArray& svg)
{
    QStringList texts;
    QXmlStreamReader xml(svg);
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
            texts.append(xml.readElementText());
    return xml.hasError() ? QStringList() : texts;
}

} // namespace

class ProfilerTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QByteArray exported(int steps)
    {
        const QString path = m_folder.filePath("profile.svg");
        ui::writeProfileSvg(timelineOf(steps), "Waves <2> & more", path);
        return readFile(path, 1 << 20);
    }

private slots:
    void theFileNamesItsAxesAndPassesInVectors()
    {
        const QByteArray svg = exported(30'000);
        const QStringList texts = textsOf(svg);
        for (const char* text : {"Waves <2> & more", "Step", "Step cost (ms)", "scatter", "record (CPU)",
                                 "pressure", "5.00", "30000"})
            QVERIFY2(texts.contains(text), text);
        QVERIFY(!svg.contains("<image"));
    }

    void aRunOfNoStepOrOneStillHasAChart()
    {
        QVERIFY(textsOf(exported(0)).contains("Step cost (ms)"));
        QVERIFY(textsOf(exported(1)).contains("scatter"));
    }

    void aFailedWriteIsAnError()
    {
        QVERIFY_THROWS_EXCEPTION(Error, ui::writeProfileSvg({}, {}, m_folder.filePath("missing/a.svg")));
    }
};

MENISCUS_OFFSCREEN_TEST(ProfilerTest)
#include "profiler_test.moc"
