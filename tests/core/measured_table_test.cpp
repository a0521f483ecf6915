// Measured files as people save them, and their difference from a run.
#include "core/profile/overlay.h"
#include "core/table/column_meaning.h"
#include "tests/support/checks.h"
#include "tests/support/messages_and_files.h"

#include <QStringEncoder>
#include <QTemporaryDir>

using namespace meniscus;

namespace {

/// "name [unit]: values; …"
QString tableText(const MeasuredTable& table)
{
    QStringList columns;
    for (const auto& [name, unit, values, isNamed] : table.columns) {
        QString text = name + (unit.isEmpty() ? "" : " [" + unit + ']') + ':';
        for (const double value : values)
            text += ' ' + QString::number(value, 'g', 9);
        columns.append(text);
    }
    return columns.join("; ");
}

Overlay overlayOf(const QByteArray& csv, const Overlay::Axes& axes)
{
    return {"/data/gauge.csv", std::make_shared<MeasuredTable>(parseMeasuredTable(csv)), axes};
}

/// y = 2x, for x from 0 to 4.
Chart rampChart()
{
    Chart chart;
    chart.x = {.label = "Time", .unit = "s"};
    chart.y = {.label = "Height", .unit = "m"};
    chart.series = {{"run", Chart::Kind::Line, 0, {{0, 0}, {1, 2}, {4, 8}}}};
    return chart;
}

} // namespace

class MeasuredTableTest : public QObject
{
    Q_OBJECT

private slots:
    void readsFilesAsTheyAreSaved_data()
    {
        QTest::addColumn<QByteArray>("csv");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("doubt");
        const auto add = [](const char* name, const QByteArray& csv, const QString& expected,
                            const QString& doubt = {}) { QTest::newRow(name) << csv << expected << doubt; };
        const QString plain = "t: 0.1 0.2; h: 1.5 -2";
        const QString withUnits = "t [s]: 0.1 0.2; h [µm]: 1.5 -2";
        add("plain", "t,h\n0.1,1.5\n0.2,-2", plain);
        add("byte-order mark and CRLF", "\xef\xbb\xbft,h\r\n0.1,1.5\r\n0.2,-2\r\n", plain);
        add("CR", "t,h\r0.1,1.5\r0.2,-2\r", plain);
        add("UTF-16",
            QStringEncoder(QStringEncoder::Utf16LE,
                           QStringEncoder::Flag::WriteBom)(u"t\th\n0,1\t1,5\n0,2\t−2\n"),
            plain);
        add("Latin-1",
            "t (s);h [\xb5m]\n0,1;1,5\n0,2;1\xa0"
            "234\n",
            "t [s]: 0.1 0.2; h [\ufffdm]: 1.5 1234");
        add("a title with numbers", "Run 3 of 7\n\nt h\n0.1 1.5\n0.2 -2\n", plain);
        add("a footer between spaces", "t h\n0.1 1.5\n0.2 -2\nEnd of file\n", plain, "\"End\" on line 4");
        add("many settings", QByteArray("Gain;2;Offset;3\n").repeated(9) + "t;h\n0,1;1,5\n0,2;-2\n", plain);
        add("semicolons and points", "t; h;\n 0.1; +1.5;\n2E-1; -2.;\n", plain);
        add("quoted decimal commas", "\"t\",\"h\"\n\"0,1\",\"1,5\"\n\"0,2\",-2\n", plain);
        add("quotes in a name", "t,\"h, \"\"a\"\"\nb\"\n1,2\n", "t: 1; h, \"a\" b: 2");
        add("spaces", "# Gauge 3 of run 7\n# t h\n  0.1   1.5 \n  0.2  -2\n", plain);
        add("spaces and decimal commas", "t h\n0,1 1,5\n0,2 -2,0\n", plain);
        add("title and units", "Run 3, gauge A;\n;\nt;h\n[s];[µm]\n\n0,1;1,5\n;\n0,2;-2\n", withUnits);
        add("bare units", "t,h\ns,µm\n0.1,1.5\n0.2,-2\n", withUnits);
        add("settings", "Version;1.2\n100;200\nDepth;0,6;Width;0,2\nt;h\n0,1;1,5\n0,2;-2\n", plain,
            "above line 5 are taken as settings");
        for (const char* spoiled : {"#DIV/0!", "inf", "about 0"})
            add(spoiled, "t,h\n" + QByteArray(spoiled) + ",7\n0.1,1.5\n0.2,-2\n",
                "t: nan 0.1 0.2; h: 7 1.5 -2", "on line 2");
        add("a spoiled row under the units", "t,h\ns,µm\nx,7\n0.1,1.5\n0.2,-2\n",
            "t [s]: nan 0.1 0.2; h [µm]: 7 1.5 -2", "on line 3");
        add("numbers as names", "t,0.5,1.0\n1,2,3\n4,5,6\n", "t: 1 4; 0.5: 2 5; 1.0: 3 6");
        add("gaps", "t,a,b\n1,,3\n2,NaN,#N/A\n3,4\n,5,6\n", "t: 1 2 3 nan; a: nan nan 4 5; b: 3 nan nan 6");
        add("gaps between tabs", "t\ta\tb\n1\t\t3\n2\t4\t5\n", "t: 1 2; a: nan 4; b: 3 5");
        add("three decimals", "t;p\n0,001;1,234\n", "t: 0.001; p: 1.234");
        add("thousands", "t;p\n0,5;1.234,5\n1;12 345\n", "t: 0.5 1; p: 1234.5 12345");
        add("thousands that look like decimals", "t;p\n0,5;1.234\n", "t: 0.5; p: 1234",
            "\"1.234\" on line 2 is read as 1234");
        add("decimals that look like thousands", "t;p\n1;1,234\n", "t: 1; p: 1.234", "is read as 1.234");
        add("quoted thousands", "t,p\n1,\"1,234\"\n", "t: 1; p: 1234", "is read as 1234");
        add("no header", "1,2\n3,4\n", "Column 1: 1 3; Column 2: 2 4", "No header");
        add("a word", "t,h\n1,OVER\n2,3\n4,5\n", "t: 1 2 4; h: nan 3 5", "\"OVER\" on line 2");
        add("an open quote", "t,h\n1,2\n2,\"3\n4,5\n", "t: 1 2 4; h: 2 nan 5", "on line 3");
        add("a footer", "t,h\n0.1,1.5\n0.2,-2\n\nMean,7\n", "t: 0.1 0.2 nan; h: 1.5 -2 7",
            "\"Mean\" on line 5");
        add("a comment under the header", "t,h\n# the gate opens\n0.1,1.5\n0.2,-2\n", plain);
        add("one with a comma", "t,h\n# the gate opens, slowly\n0.1,1.5\n0.2,-2\n", plain);
        add("a name that starts with a digit", "rate,gain\n100,2\nt,1st\n1,2\n3,4\n5,6\n",
            "t: 1 3 5; 1st: 2 4 6", "settings");
        add("units between spaces", "t (s)   h [µm]\n0.1 1.5\n0.2 -2\n", withUnits);
        add("clock times", "clock,t,h\n12:00:01,0.1,1.5\n12:00:02,0.2,-2\n", plain, "Cells of clock");
    }

    void readsFilesAsTheyAreSaved()
    {
        QFETCH(QByteArray, csv);
        QFETCH(QString, expected);
        QFETCH(QString, doubt);
        const MeasuredTable table = parseMeasuredTable(csv);
        QCOMPARE(tableText(table), expected);
        QCOMPARE(table.doubts.size(), doubt.isEmpty() ? 0 : 1);
        VERIFY_CONTAINS(table.doubts.join(' '), doubt);
    }

    void theHeaderTellsTheColumnsAndTheirUnits_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QString>(
            "expected"); // the places of time and value, each with its scale; ? is asked
        const auto add = [](const char* header, const char* rows, const char* expected) {
            QTest::newRow(header) << QByteArray(rows) << expected;
        };
        const char *two = "1,5\n2,6\n3,7\n", *three = "0,1,5\n1,2,6\n2,3,7\n";
        add(",t,level", three, "1×1 2×1");
        add("Unnamed: 0,Time (ms),depth", three, "1×0.001 2×1");
        add("step,time_s,other_m", three, "1×1 2×1");
        add("level,t", two, "1×1 0×1");
        add("h [cm],dauer [min]", two, "1×60 0×0.01");
        add("t,level_mm", two, "0×1 1×0.001");
        add("t/ms,h/mm", two, "0×0.001 1×0.001");
        add("time in s,level in cm", two, "0×1 1×0.01");
        add("t,h (\xb5m)", two, "0×1 1×1e-06");
        add("t,h_min", two, "0×1 1×1");
        add("t,other,WALL_mm", three, "0×1 2×0.001");
        add("t,a,b", three, "0×1 ?");
        add("a,b", two, "? ?");
        add("falls,rises", "3,5\n1,6\n2,7\n", "1×1 0×1");
    }

    void theHeaderTellsTheColumnsAndTheirUnits()
    {
        QFETCH(QByteArray, rows);
        QFETCH(QString, expected);
        const MeasuredTable table = parseMeasuredTable(QTest::currentDataTag() + ('\n' + rows));
        const auto describe = [&](std::optional<size_t> column, const char* unit) {
            return column ? QString("%1×%2").arg(*column).arg(
                                unitFactor(unitOf(table.columns[*column]), unit).value_or(1))
                          : "?";
        };
        QCOMPARE(describe(timeColumnOf(table), "s") + ' ' + describe(valueColumnOf(table, "wall_m"), "m"),
                 expected);
    }

    void unitsConvertOnlyWithinTheirKind()
    {
        QCOMPARE(unitFactor(unitOf({"u_mm_s", {}}), "m/s"), 0.001);
        QCOMPARE(unitFactor(parseMeasuredTable("t,a [\xb0]\n1,2\n").columns[1].unit, "deg"), 1);
        QCOMPARE(unitFactor("mbar", "Pa"), 100);
        QCOMPARE(unitFactor("MPa", "Pa"), 1e6);
        QCOMPARE(unitFactor("mN", "N"), 0.001);
        QCOMPARE(unitFactor("kNm", "N·m"), 1000);
        QCOMPARE(unitFactor("N_m", "N·m"), 1);
        QVERIFY(!unitFactor("N/m", "N·m") && !unitFactor("kN/m", "N·m") && !unitFactor("N/mm", "N·m"));
        QCOMPARE(unitFactor("L", "m³"), 0.001);
        QVERIFY(!unitFactor("mm", "Pa") && !unitFactor("V", "m"));
    }

    void aFooterIsNoHeaderEvenIfRowsStartWithLabels()
    {
        for (const QByteArray footer : {"", "end,of,file\n", "all,rows,checked\nsigned,and,dated\n"}) {
            const MeasuredTable table = parseMeasuredTable("run,t,h\na,1,2\nb,3,4\n" + footer);
            QCOMPARE(table.columns.back().values.size(), 2);
            QCOMPARE(table.columns.back().values.back(), 4.0);
        }
    }

    void aRowOfWordsAmongTheDataLosesNoRows()
    {
        const QByteArray header = "date,clock,t,h\n", row = "2/1/2024,12:00:01,1,2\n";
        for (const auto& [before, words] :
             {std::pair(2, header), {2, "2/1/2024,12:00:02,,\n"}, {10, "gate stuck,restarted\n"}}) {
            const MeasuredTable table =
                parseMeasuredTable(header + row.repeated(before) + words + row.repeated(30));
            QCOMPARE(table.columns.back().name, "h");
            QCOMPARE(std::ranges::count(table.columns.back().values, 2.0), before + 30);
        }
    }

    void refusesWhatItCouldMisread()
    {
        const auto refusal = [](const QByteArray& csv) {
            return test::refusalOf([&] { parseMeasuredTable(csv); });
        };
        VERIFY_CONTAINS(refusal("t,h\n0,1,1,5\n"), "line 2 has 4 cells, and the table has 2");
        VERIFY_CONTAINS(refusal("t a b\n1 2 3\n4 5\n"), "line 3 has 2 cells");
        VERIFY_CONTAINS(refusal("t;h\n" + QByteArray("0,5;1\n").repeated(2000) + "0.5;1\n"),
                        "\"0.5\" on line 2002");
        VERIFY_CONTAINS(refusal("h\n0.5\n0.7\n"), "no two columns");
        VERIFY_CONTAINS(refusal(""), "no two columns");
        VERIFY_CONTAINS(refusal(QByteArray("PK\3\4\0\0", 6)), "save its sheet as CSV");
        VERIFY_CONTAINS(refusal(QByteArray("1,").repeated(1001)), "limit of 1,000 columns");
        VERIFY_CONTAINS(refusal(QByteArray("1,").repeated(1000) + QByteArray("\n1").repeated(20'000)),
                        "limit of 20,000,000 cells");
    }

    void refusesAFilePastTheLimitByName()
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath("huge.csv"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.resize(MeasuredTable::kMaxBytes + 1));
        VERIFY_CONTAINS(test::refusalOf([&] { readMeasuredTable(file.fileName()); }),
                        "huge.csv: is larger than the limit of 50");
    }

    void theDifferenceIsTakenWhereTheRunAndTheZoomReach()
    {
        // In seconds and metres: (-1, 0), (0.5, 4), (2, 0) and (5, 0). The run has 1 and 4 at the middle two.
        const Overlay overlay =
            overlayOf("t,h\n0,1000\n1500,5000\n3000,1000\n6000,1000\n", {{{0, 0.001, -1}, {1, 0.001, -1}}});
        Chart chart = rampChart();
        QCOMPARE(overlay.over(chart).legendHeading, "RMS difference 3.54 m"); // √((3² + 4²)/2)
        QCOMPARE(
            overlay.over(chart).caption,
            "RMS difference 3.54 m at 2 of 4 points; h × 0.001 − 1 against t × 0.001 − 1, from gauge.csv");
        chart.x.range = {0, 1};
        QCOMPARE(overlay.over(chart).legendHeading, "RMS difference 3 m");
        chart.x.range = {4.5, 6};
        QCOMPARE(overlay.over(chart).legendHeading, "No times in common");
    }

    void gapsDisorderAndUnitsAreToldOf()
    {
        const Overlay overlay = overlayOf("t (s),h (mm)\n2,4\n3,\n1,2\n", {{{0}, {1}}});
        QCOMPARE(overlay.points(), QList<QPointF>({{1, 2}, {2, 4}}));
        const QString doubts = overlay.doubts(rampChart()).join(' ');
        for (const char* part : {"h is in mm, and the chart in m", "left out: 1", "sorted"})
            VERIFY_CONTAINS(doubts, part);
    }
};

QTEST_GUILESS_MAIN(MeasuredTableTest)
#include "measured_table_test.moc"
