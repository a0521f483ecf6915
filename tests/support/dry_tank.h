// A tank's bodies without any water, and so without a device.
#pragma once

#include "core/tank/bodies/overlaps.h"
#include "core/tank/rig.h"
#include "tests/support/scenes.h"
#include "tests/support/tank_rig.h"

namespace meniscus::test {

class DryTank
{
public:
    /// Its cells are 2 cm wide, and each step is one substep.
    explicit DryTank(const SceneLists& scene, const QString& moreKnobs = {}, double step = 0.004,
                     const glm::dvec3& size = {2, 2, 2})
        : setup(sampled(tankPreset(sized(size, 0.02, step, moreKnobs), scene.text())))
    {
        for (const int kind : {tank::kWeighingSolve, tank::kJoltSolve}) {
            rig.present(kind, step);
            answer(kind);
        }
    }

    void step()
    {
        rig.advance(setup.settings.step, 0);
        answer(tank::kClosingSolve);
    }

    void runFor(double seconds)
    {
        for (long left = std::lround(seconds / setup.settings.step); left > 0; --left)
            step();
    }

    const tank::BodyState& body(size_t index = 0) { return rig.bodies().states().bodies[index]; }
    /// Of the last line.
    double tension() { return rig.bodies().row(false).back(); }

    const tank::Setup setup;
    tank::Rig rig{setup};

private:
    static tank::Setup sampled(const Preset& preset)
    {
        tank::Setup made(preset);
        made.sampleMeshes();
        tank::requireBodiesApart(made);
        return made;
    }

    /// As the pressure solve does when it finds no water.
    void answer(int solveKind)
    {
        std::vector<tank::FromWater> answers;
        for (size_t i = 0; const tank::FreeBody& given : setup.scene.bodies) {
            const tank::BodyState& state = body(i++);
            const tank::Freedoms free = state.told.isHeld ? tank::Freedoms() : given.freedoms;
            answers.emplace_back().correction =
                inverseWithin(free, massOf(given, state.turn)) * state.told.unbalanced;
        }
        rig.bodies().take(solveKind, setup.settings.step, answers);
    }
};

} // namespace meniscus::test
