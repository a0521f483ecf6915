#include "core/tank/bodies/overlaps.h"

#include "core/error.h"
#include "core/tank/bodies/contacts.h"
#include "core/tank/tank_setup.h"

namespace meniscus::tank {

void requireBodiesApart(const Setup& setup)
{
    const TankScene& scene = setup.scene;
    if (scene.bodies.empty())
        return;
    std::vector<Mover> movers;
    QStringList labels{"one of the tank's sides"};
    const auto add = [&](const char* list, const auto& items) {
        for (size_t i = 0; i < items.size(); ++i) {
            movers.push_back({items[i].shape, {}, {}});
            labels.append(itemLabel(list, i, items[i].name));
        }
    };
    add("bodies", scene.bodies);
    add("obstacles", scene.obstacles);
    add("inflows", scene.inflows);
    if (std::ranges::any_of(movers,
                            [](const Mover& mover) { return mover.shape.mesh && !mover.shape.distances; }))
        return;

    const double cell = setup.settings.cellSize;
    for (const Contact& contact : ContactFinder(setup, movers).find(movers, 0, 0)) {
        // A mesh's distances are no more exact than this, nor are most people's numbers.
        const glm::dvec3 half = scene.bodies[contact.body].shape.halfSize;
        if (-contact.touch.gap >
            std::clamp(0.1 * std::min({half.x, half.y, half.z}), 0.05 * cell, 0.25 * cell))
            throw badInput(QString("%1 starts inside %2. Move them apart until they at most touch.")
                               .arg(labels[contact.body + 1], labels[contact.other + 1]));
    }
}

} // namespace meniscus::tank
