#include "core/tank/bodies/coupling.h"

#include "core/tank/grid_layout.h"
#include "core/tank/tank_setup.h"

namespace meniscus::tank {
namespace {

/// What a body's quantities are counted in on the grid, for each freedom.
struct Units
{
    explicit Units(const Settings& settings)
        : motion{glm::dvec3(1), glm::dvec3(1 / settings.cellSize)},
          force(settings.density * std::pow(settings.cellSize, 3) *
                Six{glm::dvec3(1), glm::dvec3(settings.cellSize)})
    {
    }

    Six motion;
    Six force;
};

Six inUnits(std::span<const float, 6> values, const Six& units)
{
    Six six;
    for (int i = 0; i < 6; ++i)
        six[i] = values[i] * units[i];
    return six;
}

Floater floaterOf(const FreeBody& body, const BodyState& state, const Settings& settings)
{
    const Units units(settings);
    const Matrix6 mass = movingMassOf(body, state.turn, state.told.isWet);
    Floater floater{};
    floater.resolved = float(body.resolved);
    floater.lift = state.told.liftKind;
    floater.freedoms = state.told.isHeld ? 0 : uint(body.freedoms.to_ulong());
    for (int i = 0; i < 6; ++i) {
        floater.unbalanced[i] = float(state.told.unbalanced[i] / units.force[i]);
        floater.ahead[i] = float(state.told.ahead[i] / units.force[i]);
        floater.hidden[i] = float(state.told.hidden[i]);
        floater.lead[i] = float(state.told.lead[i] / units.motion[i]);
        for (int j = 0; j < 6; ++j)
            floater.mass[6 * i + j] = float(mass[j][i] * units.motion[j] / units.force[i]);
    }
    return floater;
}

/// For each freedom, the root of the factor from the solve's own mass of water to the added mass. The first
/// is that within about a tenth of a cell. Contacts chatter if the second is a third too much, so it is about
/// the least that any shape has: a layer of a share of its least radius, and more of it in a slice.
Six addedMassScales(const FreeBody& body, const Response& response, double cellSize)
{
    const glm::dvec3 half = body.shape.halfSize / cellSize;
    const double radius = std::min({half.x, half.y, half.z, std::sqrt(response.wetArea / 3.0)});
    const double ownLayer =
        (response.wetted[0] + response.wetted[7] + response.wetted[14]) / std::max(response.wetArea, 1e-20F);
    const auto scaleFor = [&](double share) {
        return glm::dvec3(std::sqrt(std::max(share * radius / std::max(ownLayer, 0.1), 1.0)));
    };
    return {scaleFor(body.throughWidth > 0 ? 0.42 : 0.27), scaleFor(0.2)};
}

} // namespace

PackedCoupling packCoupling(const Setup& setup, const std::vector<BodyState>& states,
                            std::span<const Shape> felt)
{
    const double cell = setup.settings.cellSize, side = kBlockSide * cell;
    const ivec3 blocks = setup.cells / kBlockSide + 1;
    PackedCoupling packed;
    for (size_t body = 0; body < states.size(); ++body) {
        const Box box = bounds(felt[body]);
        const auto blockAt = [&](const glm::dvec3& place) {
            return ivec3(glm::clamp(place / side, glm::dvec3(0), glm::dvec3(blocks - 1)));
        };
        const ivec3 first = blockAt(box.min - kPatchReach * cell),
                    size = blockAt(box.max + kPatchReach * cell) - first + 1;
        Floater& floater =
            packed.floaters.emplace_back(floaterOf(setup.scene.bodies[body], states[body], setup.settings));
        floater.solid = int(setup.scene.obstacles.size() + body);
        floater.firstSlot = int(packed.patches.size());
        for (int i = 0; i < countOf(size); ++i) {
            const ivec3 block = first + ivec3(i % size.x, i / size.x % size.y, i / size.x / size.y);
            const double apart = signedDistance(felt[body], (glm::dvec3(block) + 0.5) * side) / cell;
            // The first is always taken, as a body's last patch finishes its sums.
            if (i == 0 || std::abs(apart) < (felt[body].mesh ? kMeshSlack : 1) * (kBlockRadius + kPatchReach))
                packed.patches.push_back({block.x + blocks.x * (block.y + blocks.y * block.z), int(body),
                                          int(packed.patches.size()), 0});
        }
        floater.slotCount = int(packed.patches.size()) - floater.firstSlot;
    }
    std::ranges::stable_sort(packed.patches, {}, &Patch::block);
    return packed;
}

qint64 mostPatches(const Setup& setup)
{
    const double cell = setup.settings.cellSize;
    const glm::dvec3 blocks(setup.cells / kBlockSide + 1);
    double most = 0;
    for (const FreeBody& body : setup.scene.bodies) {
        // Those round it however it is turned, or those that fit into it when it has swollen by their reach.
        const glm::dvec3 half =
            body.shape.halfSize / cell + (body.throughWidth > 0 ? double(kMaxClearance) : 0.0);
        const glm::dvec3 around =
            glm::min(glm::dvec3(std::ceil(2 * (glm::length(half) + kPatchReach) / kBlockSide) + 1), blocks);
        const glm::dvec3 swollen =
            2.0 * (half + double(kMeshSlack * (kBlockRadius + kPatchReach) + kBlockRadius + 1)) /
            double(kBlockSide);
        most += std::min(around.x * around.y * around.z, std::ceil(swollen.x * swollen.y * swollen.z));
    }
    return qint64(most);
}

std::vector<FromWater> unpackCoupling(const Setup& setup, const std::vector<BodyState>& states,
                                      std::span<const Response> responses, std::span<const qint64> impulses,
                                      double impulseUnit)
{
    const Settings& settings = setup.settings;
    const Units units(settings);
    std::vector<FromWater> answers(states.size());
    for (size_t body = 0; body < states.size(); ++body) {
        const Response& response = responses[body];
        const std::span<const qint64> sums = impulses.subspan(body * kImpulseSums);
        const Six scales = addedMassScales(setup.scene.bodies[body], response, settings.cellSize);
        FromWater& water = answers[body];
        water.correction = inUnits(response.acceleration, units.motion);
        water.closing =
            inUnits(response.closing, units.force) + (response.isJolt != 0 ? Six() : states[body].told.lift);
        water.opening = inUnits(response.opening, units.force) + states[body].told.lift;
        for (int i = 0; i < 6; ++i) {
            const double arm = i < 3 ? 1 : glm::length(glm::dvec3(setup.cells));
            water.collisions[i] =
                double(sums[i]) * impulseUnit * arm * units.force[i] / settings.particlesPerCell;
            for (int j = 0; j < 6; ++j)
                water.addedMass[j][i] =
                    scales[i] * scales[j] * response.wetted[6 * i + j] * units.force[i] / units.motion[j];
        }
        // Water slips along a round shape, so only friction spins it.
        const Shape shape = states[body].mover(setup.scene.bodies[body], {}).shape;
        const glm::dvec3 ofMiddle = glm::cross(shape.center - states[body].center, water.collisions.linear);
        water.collisions.angular = ofMiddle + turnableOf(shape) * (water.collisions.angular - ofMiddle);
        water.collidingMass =
            double(sums[kCollidingSum]) / kCollidingUnit * units.force[0] / settings.particlesPerCell;
        water.hidden = inUnits(response.hidden, {glm::dvec3(1), glm::dvec3(1)});
        water.rise = response.rise * settings.cellSize;
        water.isWet = response.wetArea > 0;
        water.isBesideSolid = response.isBesideSolid != 0;
    }
    return answers;
}

} // namespace meniscus::tank
