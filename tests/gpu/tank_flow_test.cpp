// The slice, the colours, the streamlines and the profile, against flows whose answers are known.
#include "core/export/vtk_file.h"
#include "gpu/tank/tank_data.h"
#include "tests/gpu/tank_shot.h"
#include "tests/support/checks.h"
#include "tests/support/flume.h"

#include <numeric>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr double kSpinRate = 0.4; ///< rad/s
constexpr double kWaterWeight = 1000 * 9.81;
constexpr auto kFlatGrid =
    R"("grid.cell_size": 0.1, "particles.jitter": 0, "render.projection": "orthographic",
                              "render.view": "grid", "slice.arrows": false)";

/// A full tank whose grid turns as a solid body about z.
struct SpinningShot : TankShot
{
    SpinningShot() : TankShot(kFlatGrid, pool({1, 1, 1}))
    {
        std::vector<float> faces = rig.field("faceVelocity");
        const tank::PageTable pages = rig.pages();
        for (int i = 0; i < 11 * 11 * 11; ++i) {
            const glm::ivec3 cell(i % 11, i / 11 % 11, i / 121);
            faces[tank::planeIndex(0, pages.indexOf(cell))] = float(-kSpinRate * (0.1 * cell.y + 0.05 - 0.5));
            faces[tank::planeIndex(1, pages.indexOf(cell))] = float(kSpinRate * (0.1 * cell.x + 0.05 - 0.5));
            faces[tank::planeIndex(2, pages.indexOf(cell))] = 0;
        }
        device().upload(rig.simulation.bindings()["faceVelocity"], gpu::bytesOfAll(faces));
    }
};

/// Still water 0.8 m deep, round a pillar that stands at the front on the left.
struct StillShot : TankShot
{
    StillShot()
        : TankShot(kFlatGrid,
                   pool({1, 0.8, 1}) +
                       R"(, "obstacles": [{"shape": "box", "min": [0.1, 0, 0.6], "max": [0.33, 1, 0.8]}])",
                   2)
    {
    }
};

double valueRead(TankShot& shot, const glm::dvec3& place)
{
    const QString readout = shot.renderer.readout(shot.pixelOf(place), shot.preset);
    return readout.isEmpty() ? NAN : readout.section(" at ", 0, 0).section(' ', -2, -2).toDouble();
}

/// An array of floats, as an export has it.
std::vector<float> exported(const Capture& capture, const QString& name)
{
    std::vector<float> values;
    capture.handOver([&](const std::vector<qint64>& shape, const std::vector<VtkArray>& arrays) {
        const qint64 count = std::reduce(shape.begin(), shape.end(), qint64(1), std::multiplies());
        values.resize(count);
        std::ranges::find(arrays, name, [](const VtkArray& array) {
            return QString(array.name);
        })->fill(0, count, reinterpret_cast<char*>(values.data()));
    });
    return values;
}

} // namespace

class TankFlowTest : public QObject
{
    Q_OBJECT

private slots:
    void theExportedFractionsAddUpToTheVolumeInAWave()
    {
        TankRig rig(sized({1, 0.7, 0.2}, 0.05, 0.02, R"(, "physics.gravity": [1.5, -9.81, 0])"),
                    pool({1, 0.37, 0.2}));
        for (int turn = 0; turn < 4; ++turn) {
            rig.step(5);
            const std::vector<float> fractions =
                exported(tank::captureGrid(rig.simulation), "liquid_fraction");
            COMPARE_RELATIVE(std::reduce(fractions.begin(), fractions.end(), 0.0) * std::pow(0.05, 3),
                             rig["volume_m3"], 1e-5);
        }
    }

    void thePressureBesideTrappedAirIsTheAirs()
    {
        // After half a period of ringing, the pocket bears twice the weight of the water on it.
        TankShot shot(kFlatGrid + QString(R"(, "time.step": 0.004)"),
                      R"("liquid": [{"shape": "box", "min": [0, 0.3, 0], "max": [1, 0.8, 1]}],
                         "probes": [{"name": "air", "kind": "pressure", "at": [0.5, 0.15, 0.5]}])",
                      25);
        const double air = shot.rig["air_pa"];
        QCOMPARE_GT(air, 0.5 * kWaterWeight);
        const std::vector<float> pressures =
            exported(tank::captureParticles(shot.rig.simulation), "pressure");
        // It falls linearly from there to the top, and the lowest particles are a twentieth of the way up.
        COMPARE_RELATIVE(std::ranges::max(pressures), 0.95 * air, 0.06);
        COMPARE_RELATIVE(std::reduce(pressures.begin(), pressures.end(), 0.0) / double(pressures.size()),
                         0.5 * air, 0.06);
    }

    void aSteadyStreamHasNoDivergenceAtItsEnds()
    {
        TankShot shot(
            kFlatGrid + channelOf(0.25, 0.5),
            R"("liquid": [{"shape": "box", "min": [0, 0, 0], "max": [1, 0.5, 1], "velocity": [0.5, 0, 0]}])",
            3);
        shot.draw({"slice.quantity=divergence"});
        for (const double x : {0.05, 0.55, 0.95})
            COMPARE_WITHIN(valueRead(shot, {x, 0.25, 0.5}), 0, 0.5); // a wall there would give 5
    }

    void aChannelThatStartsDryHasAScaleForItsPressure()
    {
        const TankShot shot(kFlatGrid + channelOf(0.25, 0.5), R"("liquid": [])");
        QCOMPARE_GE(shot.renderer.legends().first().max, 0.5 * kWaterWeight);
    }

    void aSolidBodysVelocityAndVorticityAreOnTheSlice()
    {
        SpinningShot shot;
        const glm::dvec3 place(0.75, 0.35, 0.5);
        const QMap<QString, double> expected{{"velocity_x", 0.15 * kSpinRate},
                                             {"velocity_y", 0.25 * kSpinRate},
                                             {"velocity_z", 0},
                                             {"speed", std::hypot(0.15, 0.25) * kSpinRate},
                                             {"vorticity", 2 * kSpinRate},
                                             {"vorticity_x", 0},
                                             {"vorticity_y", 0},
                                             {"vorticity_z", 2 * kSpinRate}};
        for (const auto& [quantity, value] : expected.asKeyValueRange()) {
            shot.draw({"slice.quantity=" + quantity});
            const gpu::Legend legend = shot.renderer.legends().first();
            COMPARE_WITHIN(valueRead(shot, place), value, 1e-4);
            COMPARE_WITHIN(shot.readOffBar(place), value, 0.01 * (legend.max - legend.min));
        }
    }

    void theScaleFollowsTheFlowUntilItIsFittedOrGiven()
    {
        SpinningShot shot;
        const auto endsWith = [&](const QStringList& assignments) {
            shot.draw(assignments);
            return std::pair(shot.renderer.legends().first().min, shot.renderer.legends().first().max);
        };
        // The corner cells move at 0.45 √2 × 0.4 = 0.255 m/s, and the middle ones at 0.028.
        QCOMPARE(endsWith({"slice.quantity=speed"}), std::pair(0.0, 0.3));
        shot.preset.knobs.insert(shot.renderer.fittedScales(shot.preset));
        QCOMPARE(endsWith({}), std::pair(0.02, 0.26));
        shot.preset.knobs.insert(shot.renderer.automaticScales(shot.preset));
        QCOMPARE(endsWith({}), std::pair(0.0, 0.3));
        QCOMPARE(endsWith({"slice.quantity=velocity_y"}), std::pair(-0.2, 0.2));

        QCOMPARE(endsWith({"render.velocity_ends=[0,0.1]", "render.color_map=grey"}), std::pair(0.0, 0.1));
        QCOMPARE(shot.at({0.25, 0.35, 0.5}), QColor(0x282828));
        COMPARE_WITHIN(shot.at({0.65, 0.35, 0.5}).red(), std::lerp(0x28, 0xf0, 0.15 * kSpinRate / 0.1), 1);
    }

    void anotherPicturesScaleTakesThePlaceOfTheAutomaticOne()
    {
        SpinningShot shot;
        shot.draw({"slice.quantity=speed"});
        const gpu::ScaleEnds own = shot.renderer.scaleEnds();
        QCOMPARE(own.values(), (QList<glm::dvec2>{{0, 0.3}}));
        shot.draw({"render.color_map=grey"}, {.scales = {{own.firstKey(), {0, 0.5}}}});
        QCOMPARE(shot.renderer.legends().first().max, 0.5);
        const double speed = std::hypot(0.15, 0.25) * kSpinRate;
        COMPARE_WITHIN(shot.at({0.75, 0.35, 0.5}).red(), std::lerp(0x28, 0xf0, speed / 0.5), 1);
    }

    void aSolidBodysStreamlineIsACircle()
    {
        SpinningShot shot;
        const QImage bare = shot.draw({"slice.quantity=cell_type", "slice.voxels=none"});
        // Its one seed lies 0.3 m from the axis, and in front of the slice.
        shot.draw({"streamlines.from=ruler", "streamlines.seeds=1", "streamlines.length=2",
                   "ruler.from=[0.8,0.4,0.7]", "ruler.to=[0.8,0.6,0.7]"});
        QSet<int> sectors;
        for (int y = 0; y < kShotSide; ++y) {
            for (int x = 0; x < kShotSide; ++x) {
                if (shot.image.pixel(x, y) == bare.pixel(x, y))
                    continue;
                const QLineF radius(shot.pixelOf({0.5, 0.5, 0.7}), QPointF(x + 0.5, y + 0.5));
                COMPARE_WITHIN(radius.length(), 0.3 * pixelsInMetre(), 1.6);
                sectors.insert(int(radius.angle() / 5));
            }
        }
        QCOMPARE(sectors.size(), 72);
        QCOMPARE(shot.draw({"ruler.from=[0.8,0.4,0.3]", "ruler.to=[0.8,0.6,0.3]"}), bare);
    }

    void theProfileHasTheFlowAlongTheRuler()
    {
        SpinningShot shot;
        shot.draw({"ruler.from=[1.2,0.3,0.5]", "ruler.to=[0.2,0.3,0.5]"});
        const Chart velocity = shot.renderer.profiles(shot.preset).front();
        QCOMPARE(velocity.x.title(), "x (m)");
        QCOMPARE(velocity.series[1].points.size(), 10);
        for (const QPointF point : velocity.series[1].points.first(8))
            COMPARE_WITHIN(point.y(), kSpinRate * (point.x() - 0.5), 1e-5);
        QVERIFY(std::isnan(velocity.series[1].points[8].y()));
        QCOMPARE(velocity.bands.size(), 1);
        COMPARE_WITHIN(velocity.bands[0].range.from, 1, 1e-9);
    }

    void stillWaterHasOnlyHydrostaticPressure()
    {
        StillShot shot;
        shot.draw({"slice.quantity=dynamic_pressure", "slice.position=0.7"});
        for (const double x : {0.05, 0.35, 0.85})
            for (const double y : {0.05, 0.45, 0.75})
                COMPARE_WITHIN(valueRead(shot, {x, y, 0.7}), 0, 0.002 * kWaterWeight);
        const Chart pressure = shot.renderer.profiles(shot.preset).at(1);
        for (int row = 0; row < 8; ++row) {
            const QPointF gauge = pressure.series[0].points[row];
            COMPARE_WITHIN(gauge.y(), kWaterWeight * (0.8 - gauge.x()), 0.01 * kWaterWeight);
            COMPARE_WITHIN(pressure.series[1].points[row].y(), 0, 0.002 * kWaterWeight);
        }
    }

    void theSurfaceAndTheWetPartsOfSolidsTakeAFieldsColours()
    {
        StillShot shot;
        const QImage plain = shot.draw({"render.view=surface", "solids.color_by=pressure"});
        COMPARE_WITHIN(valueRead(shot, {0.2, 0.3, 0.8}), kWaterWeight * 0.5, 0.015 * kWaterWeight);
        QVERIFY(std::isnan(valueRead(shot, {0.2, 0.95, 0.8})));
        QCOMPARE_GT(shot.at({0.2, 0.1, 0.8}).green(), shot.at({0.2, 0.7, 0.8}).green() + 80);

        shot.draw({"solids.color_by=none", "water.color_by=pressure"});
        COMPARE_WITHIN(valueRead(shot, {0.7, 0.3, 1}), kWaterWeight * 0.5, 0.015 * kWaterWeight);
        COMPARE_WITHIN(shot.readOffBar({0.7, 0.3, 1}), kWaterWeight * 0.5, 0.05 * kWaterWeight);
        QCOMPARE(shot.at({0.2, 0.95, 0.8}), plain.pixelColor(shot.pixelOf({0.2, 0.95, 0.8}).toPoint()));
    }

    void theSliceTheSurfaceAndParticlesShowTogetherAndChangeNothing()
    {
        StillShot shot;
        const QByteArray state = shot.rig.simulation.saveState();
        // From above the front, the slice covers the water's first, and the surface behind it the second.
        const glm::dvec3 onSlice(0.65, 0.35, 0.5);
        const glm::dvec3 behind(0.65, 0.8, 0.2);
        shot.draw({"camera.pitch=25", "slice.voxels=none"});
        const QColor slice = shot.at(onSlice);
        QColor before = shot.at(behind);
        for (const char* layer : {"render.with_surface=true", "render.with_particles=true"}) {
            shot.draw({layer});
            QCOMPARE(shot.at(onSlice), slice);
            QVERIFY(std::exchange(before, shot.at(behind)) != shot.at(behind));
        }
        QCOMPARE(shot.renderer.legends().size(), 2);
        shot.draw({"streamlines.from=water", "water.color_by=vorticity"});
        QVERIFY(shot.rig.simulation.saveState() == state);
    }

    void aHiddenSolidIsNotDrawn()
    {
        const QString knobs = R"("grid.cell_size": 0.1)";
        const QString ball = R"({"shape": "sphere", "center": [%1, 0.5, 0.5], "radius": 0.1%2})";
        const QString flow = R"(, "velocity": [0, -1, 0])";
        TankShot all(knobs, QString(R"("obstacles": [%1, %2], "inflows": [%3, %4])")
                                .arg(ball.arg("0.1", ""), ball.arg("0.35", ""), ball.arg("0.6", flow),
                                     ball.arg("0.85", flow)));
        const TankShot rest(knobs, QString(R"("obstacles": [%1], "inflows": [%2])")
                                       .arg(ball.arg("0.35", ""), ball.arg("0.6", flow)));
        QVERIFY(all.image != rest.image);
        QCOMPARE(all.draw({}, {.hidden = {{"obstacles", 0}, {"inflows", 1}}}), rest.image);
    }
};

MENISCUS_GPU_TEST(TankFlowTest)
#include "tank_flow_test.moc"
