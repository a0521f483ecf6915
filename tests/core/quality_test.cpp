#include "core/glass/glass_settings.h"
#include "core/preset/preset_file.h"
#include "core/springs/springs_settings.h"
#include "core/tank/tank_setup.h"

#include <QTemporaryDir>
#include <QTest>

using namespace meniscus;

namespace {

Preset builtInPreset(const QString& name)
{
    return loadPreset(name, {&tank::tankType(), &springs::springsType(), &glass::glassType()});
}

Preset atLevel(Preset preset, size_t level)
{
    preset.knobs.insert(preset.type->qualityLevels.at(level).knobs(preset));
    return preset;
}

} // namespace

class QualityTest : public QObject
{
    Q_OBJECT

private slots:
    void everyBuiltInPresetOpensAgainOnceItIsSaved()
    {
        const QTemporaryDir folder;
        for (const QString& name : builtInPresetNames()) {
            const Preset preset = builtInPreset(name);
            savePreset(preset, folder.filePath("saved.json"));
            QVERIFY2(loadPreset(folder.filePath("saved.json"), {preset.type}) == preset, qPrintable(name));
        }
    }

    void everyLevelOfEveryPresetIsAllowedAndStaysPut()
    {
        for (const QString& name : builtInPresetNames()) {
            for (size_t level = 0; level < 4; ++level) {
                const Preset preset = atLevel(builtInPreset(name), level);
                for (const Knob& knob : preset.type->knobs)
                    knob.checked(preset.knobs[knob.key]);
                preset.type->check(preset);
                QVERIFY2(atLevel(preset, level) == preset, qPrintable(name));
            }
        }
    }

    void theTankKeepsItsSizeAndItsCourantNumber()
    {
        for (const char* name : {"dam-break", "drop", "still-water"}) {
            const Preset original = builtInPreset(name);
            for (size_t level = 0; level < 4; ++level) {
                const tank::Setup setup(atLevel(original, level));
                for (int axis = 0; axis < 3; ++axis)
                    QCOMPARE(setup.extent()[axis],
                             std::get<QList<double>>(original.knobs["tank.size"])[axis]);
                QCOMPARE(setup.settings.step / setup.settings.cellSize, 0.01 / 0.04);
            }
        }
        const Preset dam = builtInPreset("dam-break");
        QVERIFY(atLevel(atLevel(atLevel(dam, 0), 3), 1) == dam);
    }

    void aRealGpuRefinesOnlyACoarseTank()
    {
        Preset dam = builtInPreset("dam-break");
        QCOMPARE(toText(dam.type->onHardware(dam)["grid.cell_size"]), "0.02");
        dam.knobs["grid.cell_size"] = 0.025;
        QVERIFY(dam.type->onHardware(dam).isEmpty());
    }

    void thePublishedExperimentsKeepTheirResolution()
    {
        for (const char* name : {"martin-moyce", "spheric-dam-break", "faltinsen-sloshing"}) {
            const Preset preset = builtInPreset(name);
            QVERIFY2(preset.type->onHardware(preset).isEmpty(), name);
            QCOMPARE(tank::Setup(preset).warnings(), QStringList());
        }
    }
};

QTEST_GUILESS_MAIN(QualityTest)
#include "quality_test.moc"
