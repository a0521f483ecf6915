// Each stage of a substep, on small grids, against a double-precision reference.
#include "core/files.h"
#include "gpu/tank/tank_state.h"
#include "tests/support/checks.h"
#include "tests/support/reference_tank.h"
#include "tests/support/test_device.h"

#include <QDirListing>
#include <rhi/qshader.h>

#include <glm/geometric.hpp>

#include <bit>
#include <set>

using namespace meniscus;
using namespace meniscus::test;

namespace {

using Cell = ReferenceTank::Cell;
using Field = ReferenceTank::Field;

/// A pool that runs into a ball under slanted gravity, far enough on to be disordered.
std::unique_ptr<TankRig> splash(const glm::dvec3& cells, const QString& knobs)
{
    const glm::dvec3 size = cells * 0.1;
    auto rig = std::make_unique<TankRig>(
        QString(R"("tank.size": %1, "grid.cell_size": 0.1, "time.step": 0.02, "particles.jitter": 0.8,
                   "physics.gravity": [1.5, -9, 0.7], "pressure.tolerance": 1e-6 %2)")
            .arg(listText(size), knobs),
        QString(R"("liquid": [{"shape": "box", "min": [0, 0, 0], "max": %1, "velocity": [1, 0.3, -0.4]},
                              {"shape": "sphere", "center": %2, "radius": 0.17, "velocity": [-0.5, 1.2, 0.6]}])")
            .arg(listText(size * glm::dvec3(0.6, 0.55, 0.9)), listText(size * 0.78)));
    rig->step(6);
    return rig;
}

int indexIn(const tank::PageTable& pages, const Cell& cell)
{
    return pages.indexOf({cell[0], cell[1], cell[2]});
}

/// The tank's values, at the cells that `where` has.
Field valuesOf(const TankRig& rig, const QByteArray& name, Field where)
{
    const std::vector<float> values = rig.field(name);
    const tank::PageTable pages = rig.pages();
    for (auto& [cell, value] : where)
        value = values[indexIn(pages, cell)];
    return where;
}

/// The norm of the difference, as a share of the reference's norm.
double errorOf(const TankRig& rig, const QByteArray& name, const Field& expected)
{
    double difference = 0;
    double norm = 0;
    for (const auto& [cell, value] : valuesOf(rig, name, expected)) {
        difference += std::pow(value - expected.at(cell), 2);
        norm += std::pow(expected.at(cell), 2);
    }
    return std::sqrt(difference / norm);
}

std::function<ReferenceTank::Past(const Cell&)> pastOf(const TankRig& rig)
{
    return [pages = rig.pages(), pressure = rig.field("pastPressure"), past = rig.field("pastContents"),
            now = rig.field("contents")](const Cell& cell) {
        const int i = indexIn(pages, cell);
        const auto has = [](float entry, uint flag) { return (std::bit_cast<uint>(entry) & flag) != 0; };
        return ReferenceTank::Past{pressure[i], has(past[i], tank::kGap), has(past[i], tank::kReleased),
                                   has(now[i], tank::kReleased)};
    };
}

ReferenceTank::Flows flowsOf(const TankRig& rig)
{
    return [pages = rig.pages(), velocity = rig.field("faceVelocity"), kick = rig.field("faceKick"),
            acceleration = rig.field("faceAcceleration"), drift = rig.field("faceDrift"),
            smoothing = rig.field("smoothing")](const Cell& face,
                                                int axis) -> std::optional<ReferenceTank::Flow> {
        const int i = tank::planeIndex(axis, indexIn(pages, face));
        if (velocity[i] == tank::kNoVelocity)
            return {};
        Cell before = face;
        --before[axis];
        return {{velocity[i], kick[i], acceleration[i], drift[i],
                 std::max(smoothing[indexIn(pages, face)], smoothing[indexIn(pages, before)])}};
    };
}

} // namespace

class TankStagesTest : public QObject
{
    Q_OBJECT

private slots:
    void everyStageAgreesWithTheReference_data()
    {
        QTest::addColumn<glm::dvec3>("cells");
        QTest::addColumn<QString>("knobs");
        QTest::newRow("odd counts") << glm::dvec3(13, 9, 7) << "";
        QTest::newRow("whole blocks") << glm::dvec3(16, 8, 8) << "";
        QTest::newRow("four cells along x") << glm::dvec3(4, 11, 18) << R"(, "particles.per_cell": 5)";
        QTest::newRow("four cells along y") << glm::dvec3(19, 4, 10) << R"(, "transfer.flip_blend": 0.3)";
        QTest::newRow("long and thin") << glm::dvec3(70, 6, 2) << R"(, "particles.per_cell": 40)";
        QTest::newRow("plain path") << glm::dvec3(13, 9, 7)
                                    << R"(, "transfer.scatter": "simple", "pressure.solver": "cg")";
    }

    void everyStageAgreesWithTheReference()
    {
        QFETCH(glm::dvec3, cells);
        QFETCH(QString, knobs);
        const auto rig = splash(cells, knobs);
        QCOMPARE((*rig)["substeps"], 1);
        const auto before = rig->particles("velocities");
        const ReferenceTank reference(rig->simulation.setup(), before, pastOf(*rig));

        QCOMPARE_LT(errorOf(*rig, "rawDensity", reference.density), 1e-5);
        QCOMPARE((*rig)["liquid_cells"], double(reference.pressure.size()));
        QCOMPARE_LT(errorOf(*rig, "convergence", reference.convergence), 1e-4);
        // The surface's weights have 9 bits.
        QCOMPARE_LT(errorOf(*rig, "closingPressure", reference.closingPressure), 1e-3);
        QCOMPARE_LT(errorOf(*rig, "pressure", reference.pressure), 1e-3);
        QCOMPARE_LT(errorOf(*rig, "spreading", reference.spreading), 0.1); // two iterations only

        const Field shift = valuesOf(*rig, "spreading", reference.spreading);
        const ReferenceTank::Flows flows = flowsOf(*rig);
        const glm::dvec3 gravity = rig->simulation.setup().settings.gravity;
        for (int axis = 0; axis < 3; ++axis) {
            for (const auto& [face, scattered] : reference.scattered[axis]) {
                // A face may have as little as 2⁹ units of weight, and rounding is in shares of the top
                // speed.
                const ReferenceTank::Flow flow =
                    flows(face, axis).value_or(ReferenceTank::Flow{NAN, 0, 0, 0, 0});
                COMPARE_WITHIN(flow.velocity - flow.kick, scattered, (*rig)["max_speed_m_s"] / 512);
                const auto slope = [&, &at = face](const Field& field) {
                    return reference.gradientAt(field, at, axis, &field != &shift).value_or(NAN);
                };
                if (std::isnan(slope(shift)))
                    continue;
                COMPARE_WITHIN(flow.kick, (gravity[axis] - slope(reference.closingPressure)) * 0.01, 2e-3);
                COMPARE_WITHIN(flow.acceleration * 0.01,
                               (gravity[axis] - slope(reference.openingPressure)) * 0.01, 2e-3);
                COMPARE_WITHIN(flow.drift * 0.02 / 0.1, -slope(shift), 1e-3);
            }
        }

        rig->step();
        QCOMPARE((*rig)["substeps"], 1);
        const auto after = rig->particles("velocities");
        QCOMPARE(after.size(), before.size());
        for (const auto& [id, particle] : before) {
            const Particle expected = reference.moved(particle, flows);
            QCOMPARE_LT(glm::distance(after.at(id).place, expected.place), 1e-4);
            QCOMPARE_LT(glm::distance(after.at(id).velocity, expected.velocity), 1e-4);
        }
    }

    void metricsAreTheSumsOverTheParticles()
    {
        const auto rig = splash({13, 9, 7}, R"(, "physics.density": 800)");
        const auto particles = rig->particles();
        const double mass = 800 * 0.001 / 8;
        glm::dvec3 sum(0);
        double kinetic = 0;
        double top = 0;
        for (const auto& [id, particle] : particles) {
            sum += particle.place * 0.1;
            kinetic += mass / 2 * glm::dot(particle.velocity, particle.velocity);
            top = std::max(top, glm::length(particle.velocity));
        }
        QCOMPARE((*rig)["particles"], double(particles.size()));
        for (int axis = 0; axis < 3; ++axis)
            COMPARE_RELATIVE((*rig)[QString("center_%1_m").arg("xyz"[axis])],
                             sum[axis] / double(particles.size()), 1e-6);
        COMPARE_RELATIVE((*rig)["kinetic_energy_j"], kinetic, 1e-6);
        COMPARE_RELATIVE((*rig)["max_speed_m_s"], top, 1e-6);
        COMPARE_RELATIVE((*rig)["potential_energy_j"], -mass * glm::dot({1.5, -9, 0.7}, sum), 1e-6);
        QCOMPARE_LE((*rig)["pressure_residual"], 1e-6);
        QCOMPARE_GT((*rig)["pressure_true_residual"], 0);
        QCOMPARE_LT((*rig)["pressure_true_residual"], 1e-5);
    }

    void sortOrdersByTileAndDropsTheDead()
    {
        // More tiles than one group of the prefix sum takes.
        const auto rig = splash({60, 44, 32}, R"(, "particles.per_cell": 1)");
        auto expected = rig->particles("velocities");
        tank::TankState state = tank::TankState::fromBytes(rig->simulation.saveState());
        const std::span positions(reinterpret_cast<tank::Position*>(state.streams[0].data()),
                                  expected.size());
        for (size_t i = 0; i < positions.size(); i += 7)
            expected.erase(std::exchange(positions[i].id, tank::kDeadId));
        rig->simulation.restoreState(state.toBytes());

        const auto kept = rig->particles("velocities");
        QCOMPARE(kept.size(), expected.size());
        for (const auto& [id, particle] : expected)
            QVERIFY(kept.at(id).place == particle.place && kept.at(id).velocity == particle.velocity);

        state = tank::TankState::fromBytes(rig->simulation.saveState());
        QVERIFY(std::ranges::is_sorted(
            gpu::viewAs<tank::Position>(state.streams[0]), {},
            [](const tank::Position& p) { return std::array{int(p.z) / 4, int(p.y) / 4, int(p.x) / 4}; }));
        rig->step();
        QCOMPARE((*rig)["particles"], double(expected.size()));
    }

    /// The compiler allows it, and one of the two then reads the other's memory.
    void noShaderGivesTwoBuffersOneBinding()
    {
        int checked = 0;
        using Flag = QDirListing::IteratorFlag;
        for (const auto& file : QDirListing(":/shaders", Flag::FilesOnly | Flag::Recursive)) {
            const QShaderDescription declared =
                QShader::fromSerialized(readFile(file.filePath(), 10'000'000)).description();
            std::multiset<int> bindings;
            for (const auto& block : declared.uniformBlocks())
                bindings.insert(block.binding);
            for (const auto& block : declared.storageBlocks())
                bindings.insert(block.binding);
            QVERIFY2(std::ranges::adjacent_find(bindings) == bindings.end(), qPrintable(file.filePath()));
            checked += bindings.empty() ? 0 : 1;
        }
        QCOMPARE_GT(checked, 50);
    }

    void dispatchPastOneDimensionReachesEveryGroup()
    {
        // Each group of this kernel writes one total, which is zero.
        constexpr qint64 kGroups = 70'000;
        const tank::Context context(device(), tank::GridLayout({2, 2, 2}, tank::kSharedPages), 0);
        const gpu::Buffer totals = device().storage(kGroups * qint64(sizeof(glm::uvec2)));
        const gpu::Kernel sum =
            context.kernel("sort/scan_totals", context.constants("countsSize", 0),
                           gpu::Bindings{{"counts", device().cleared(4)}, {"groupTotals", totals}});

        gpu::Frame frame(device());
        frame.pass("sum");
        frame.fill(totals, 7);
        frame.dispatch(sum, kGroups);
        const QByteArray& bytes = frame.read(totals);
        frame.submit();
        QCOMPARE(bytes.count('\0'), bytes.size());
        QCOMPARE_GT(frame.costs().ms("sum"), 0);
    }
};

MENISCUS_GPU_TEST(TankStagesTest)
#include "tank_stages_test.moc"
