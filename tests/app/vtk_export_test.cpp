// The particles, the grid and the bodies of `meniscus run --export`, as VTK itself reads them.
#include "tests/app/program.h"
#include "tests/support/checks.h"

using namespace meniscus;
using namespace meniscus::test;

namespace {

/// Debian's, which has its python3-vtk9.
constexpr auto kPython = "/usr/bin/python3";
constexpr double kCell = 0.05;
constexpr double kGravity = 9.81;

/// A tank of 12 × 16 × 8 cells.
Outcome runScene(const User& user, const QByteArray& scene, const QString& options)
{
    writeFile(user.path("scene.json"),
              R"({"simulation": "tank", "knobs": {"tank.size": [0.6, 0.8, 0.4], "grid.cell_size": 0.05,
                  "time.step": 0.01, "physics.density": 800}, "scene": {)" +
                  scene + "}}");
    return user.run("run scene.json --out out --size 32x18 --export particles,grid " + options);
}

/// Empty if VTK has anything to complain of.
QJsonArray readSeries(const User& user, const QString& name)
{
    QProcess python;
    python.start(kPython, {MENISCUS_SOURCE_DIR "/tests/app/read_vtk.py", user.path("out/" + name)});
    const Outcome outcome = outcomeOf(python);
    if (outcome.err.isEmpty())
        return outcome.json().toArray();
    qWarning("%s", qPrintable(outcome.err));
    return {};
}

QJsonArray rowsOf(const QJsonValue& state)
{
    return state["rows"].toArray();
}

double sumOf(const QJsonArray& rows, const QString& name)
{
    double sum = 0;
    for (const QJsonValue row : rows)
        sum += row[name].toDouble();
    return sum;
}

double lastMetric(const User& user, const QString& column)
{
    const QList<QStringList> table = user.table("out/metrics.csv");
    return table.last().at(table.first().indexOf(column)).toDouble();
}

} // namespace

class VtkExportTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (QProcess::execute(kPython, {"-c", "import vtkmodules"}) != 0) {
            QVERIFY2(!qEnvironmentVariableIsSet("CI"), "CI must have python3-vtk9.");
            QSKIP("python3-vtk9 is not installed.");
        }
    }

    void aThrownBlockFollowsItsParabola()
    {
        const User user;
        VERIFY_EXIT(runScene(user,
                             R"("liquid": [{"shape": "box", "min": [0.1, 0.5, 0.15], "max": [0.3, 0.7, 0.3],
                                                  "velocity": [0.5, 0, -0.2]}])",
                             "--steps 10 --every 0.1"),
                    0);
        const QJsonArray series = readSeries(user, "particles.pvd");
        QCOMPARE(series.size(), 2);
        QCOMPARE(series[1]["time"].toDouble(), 0.1);
        QCOMPARE(series[1]["own_time"].toDouble(), 0.1);
        const QJsonArray start = rowsOf(series[0]);
        const QJsonArray end = rowsOf(series[1]);
        QCOMPARE(start.size(), 4 * 4 * 3 * 8);
        QCOMPARE(end.size(), start.size());
        const std::array middle{0.2, 0.6, 0.225};
        const std::array half{0.1, 0.1, 0.075};
        const std::array velocity{0.5, -kGravity * 0.1, -0.2};
        const std::array travel{0.05, -kGravity * 0.1 * 0.1 / 2, -0.02};
        for (qsizetype i = 0; i < end.size(); ++i) {
            QCOMPARE(start[i]["id"].toInteger(-1), i);
            QCOMPARE(end[i]["id"].toInteger(-1), i);
            for (int axis = 0; axis < 3; ++axis) {
                const double from = start[i]["at"][axis].toDouble();
                COMPARE_WITHIN(from, middle[axis], half[axis]);
                // A scheme of first order may be ahead by g·t·Δt / 2, which is 4.9 mm.
                COMPARE_WITHIN(end[i]["at"][axis].toDouble() - from, travel[axis], 0.006);
                COMPARE_RELATIVE(end[i]["velocity"][axis].toDouble(), velocity[axis], 0.01);
            }
        }

        const QJsonArray cells = rowsOf(readSeries(user, "grid.pvd").at(1));
        QCOMPARE(cells.size(), 12 * 16 * 8);
        const double filled = sumOf(cells, "liquid_fraction");
        COMPARE_RELATIVE(filled, 4 * 4 * 3, 0.05);
        for (int axis = 0; axis < 3; ++axis) {
            double moment = 0;
            for (const QJsonValue cell : cells) {
                const double share = cell["liquid_fraction"].toDouble();
                moment += share * cell["at"][axis].toDouble();
                if (share > 0.5)
                    COMPARE_RELATIVE(cell["velocity"][axis].toDouble(), velocity[axis], 0.01);
            }
            COMPARE_WITHIN(moment / filled, middle[axis] + travel[axis], 0.006);
        }
    }

    void stillWaterAroundABlockIsHydrostatic()
    {
        const User user;
        VERIFY_EXIT(runScene(user, R"("liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.6, 0.3, 0.4]}],
            "obstacles": [{"shape": "box", "min": [0.1, 0, 0.1], "max": [0.3, 0.1, 0.2]}])",
                             "--steps 3"),
                    0);
        const QJsonArray particles = rowsOf(readSeries(user, "particles.pvd").at(1));
        QVERIFY(!particles.isEmpty());
        for (const QJsonValue particle : particles)
            COMPARE_WITHIN(particle["pressure"].toDouble(-1e6),
                           800 * kGravity * (0.3 - particle["at"][1].toDouble()),
                           0.01 * 800 * kGravity * 0.3);
        const QJsonValue grid = readSeries(user, "grid.pvd").at(1);
        QCOMPARE(grid["own_time"].toDouble(), 0.03);
        const QJsonArray cells = rowsOf(grid);
        const double cellVolume = kCell * kCell * kCell;
        const double liquid = sumOf(cells, "liquid_fraction") * cellVolume;
        COMPARE_RELATIVE(sumOf(cells, "solid_fraction") * cellVolume, 0.2 * 0.1 * 0.1, 0.05);
        COMPARE_RELATIVE(liquid, 0.6 * 0.3 * 0.4 - 0.2 * 0.1 * 0.1, 0.01);
        COMPARE_RELATIVE(liquid, lastMetric(user, "volume_m3"), 1e-5);
        for (const QJsonValue cell : cells) {
            const double depth = std::max(0.3 - cell["at"][1].toDouble(), 0.0);
            if (cell["solid_fraction"].toDouble() < 0.5)
                COMPARE_WITHIN(cell["pressure"].toDouble(), 800 * kGravity * depth,
                               0.01 * 800 * kGravity * 0.3);
        }
    }

    void anInflowAndADrainChangeWhichIdsThereAre()
    {
        const User user;
        VERIFY_EXIT(runScene(user, R"(
            "inflows": [{"shape": "box", "min": [0.2, 0.2, 0.1], "max": [0.3, 0.3, 0.2], "velocity": [0, -2, 0]}],
            "drains": [{"shape": "box", "min": [0, 0, 0], "max": [0.6, 0.05, 0.4]}])",
                             "--steps 15 --every 1"),
                    0);
        const QJsonArray series = readSeries(user, "particles.pvd");
        QCOMPARE(series.size(), 2);
        QCOMPARE(rowsOf(series[0]).size(), 0);
        const QJsonArray particles = rowsOf(series[1]);
        QCOMPARE(double(particles.size()), lastMetric(user, "particles"));
        QVERIFY(!particles.isEmpty());
        qint64 last = 0; // the first particle has drained
        for (const QJsonValue particle : particles)
            QCOMPARE_LT(std::exchange(last, particle["id"].toInteger()), particle["id"].toInteger());
    }

    void aFallingBodyAndItsLineAreExportedInTheirPosesAcrossAResume()
    {
        const User user;
        VERIFY_CONTAINS(runScene(user, {}, "--export bodies").err, "scene.bodies is empty");
        const QByteArray scene = R"("bodies": [
            {"name": "post", "shape": "sphere", "center": [0.1, 0.2, 0.2], "radius": 0.08, "density": 500, "free": []},
            {"name": "crate", "shape": "box", "min": [0.3, 0.6, 0.1], "max": [0.5, 0.7, 0.3], "density": 500}],
            "lines": [{"name": "rope", "body": "crate", "at": [0.4, 0.6, 0.2], "anchor": [0.4, 0.78, 0.2], "stiffness": 0}])";
        VERIFY_EXIT(runScene(user, scene, "--export bodies --every 0.05 --steps 5"), 0);
        VERIFY_EXIT(runScene(user, scene, "--export bodies --steps 10 --resume"), 0);
        VERIFY_EXIT(
            user.run(
                "sweep scene.json --out cases --export bodies --vary scene.bodies.post.free=[],y --dry-run"),
            0);
        const QJsonArray series = readSeries(user, "bodies.pvd");
        QCOMPARE(series.size(), 3);
        for (const QJsonValue state : series) {
            QCOMPARE(state["own_time"], state["time"]);
            const double fall = kGravity * std::pow(state["time"].toDouble(), 2) / 2;
            const QJsonArray cells = rowsOf(state);
            QCOMPARE(cells[0]["line"].toInt(-1), 0);
            QCOMPARE(cells[0]["body"].toInt(), 1);
            COMPARE_WITHIN(cells[0]["at"][1].toDouble(), (0.78 + 0.6 - fall) / 2, 0.003);
            std::vector<double> heights; // of the crate's triangles
            for (const QJsonValue cell : cells) {
                const QJsonValue at = cell["at"];
                if (cell["body"] == 0)
                    COMPARE_WITHIN(
                        std::hypot(at[0].toDouble() - 0.1, at[1].toDouble() - 0.2, at[2].toDouble() - 0.2),
                        0.08, 0.001);
                else if (cell["line"] == -1)
                    heights.push_back(at[1].toDouble());
            }
            QCOMPARE(heights.size(), 12U);
            COMPARE_WITHIN(std::ranges::min(heights), 0.6 - fall, 0.006);
            COMPARE_WITHIN(std::ranges::max(heights), 0.7 - fall, 0.006);
        }
    }
};

QTEST_GUILESS_MAIN(VtkExportTest)
#include "vtk_export_test.moc"
