#include "core/tank/foam_settings.h"

namespace meniscus::tank {

const KnobTable<FoamSettings>& foamKnobs()
{
    static const auto table = [] {
        KnobTable<FoamSettings> t;
        t.group("Foam", Knob::Effect::Display);
        const auto ofFoam = [](KnobBuilder knob) {
            knob.inactiveWhen("foam.enabled", false, "Foam is off.");
        };
        t.add(&FoamSettings::enabled, "foam.enabled", "Foam", false)
            .help(
                "Makes foam, spray and bubbles from now on, and shows them with the surface. The water moves "
                "as it would without.");
        ofFoam(t.add(&FoamSettings::amount, "foam.amount", "Amount", 1)
                   .limits(0, 20)
                   .slider(0, 4)
                   .help("Scales the rate at which flecks are made."));
        ofFoam(t.add(&FoamSettings::threshold, "foam.threshold", "Threshold", 0.6)
                   .limits(0.05, 20)
                   .slider(0.1, 2)
                   .help("How roughly the water must move to make any: its differences in speed from cell to "
                         "cell, over √(gravity × cell size)."));
        ofFoam(t.add(&FoamSettings::lifetime, "foam.lifetime", "Lifetime", 4)
                   .limits(0.1, 1000)
                   .logSlider(0.5, 30)
                   .help("How long foam lasts on average, in units of √(tank height / gravity), which is "
                         "0.32 s for 1 m."));
        ofFoam(t.add(&FoamSettings::maxFlecks, "foam.max", "Fleck limit", 2e6)
                   .limits(1, 3e7)
                   .logSlider(1e4, 1e7)
                   .help("Beyond this count, or 16 for each cell of the grid, the oldest make room. Changing "
                         "it clears the foam."));
        ofFoam(t.add(&FoamSettings::opacity, "foam.opacity", "Opacity", 1)
                   .limits(0, 4)
                   .help("Scales how much each fleck hides."));
        return t;
    }();
    return table;
}

} // namespace meniscus::tank
