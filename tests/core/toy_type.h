// A made-up simulation with a knob of every type, so that tests of the model don't change with the real ones.
#pragma once

#include "core/model/knob_table.h"
#include "core/model/simulation_type.h"

namespace meniscus::test {

struct Toy
{
    enum class Mode { Slow, Fast };

    bool lit;
    int count;
    double weight;
    glm::dvec3 wind;
    Mode mode;
    Rgb tint;
    QString caption;
    QString image;
};

inline const KnobTable<Toy>& toyKnobs()
{
    static const auto table = [] {
        KnobTable<Toy> t;
        t.group("Toy");
        t.add(&Toy::lit, "toy.lit", "Lit", true);
        t.add(&Toy::count, "toy.count", "Count", 3).limits(1, 10).restarts();
        t.add(&Toy::weight, "toy.weight", "Weight", 0.5)
            .unit("kg")
            .limits(0, 2)
            .activeWhen("toy.lit", true, "Unlit.");
        t.add(&Toy::wind, "air.wind", "Wind", {1, 0, -1}).limits(-5, 5);
        t.add(&Toy::mode, "toy.mode", "Mode", Toy::Mode::Fast).choices({"slow", "fast"});
        t.add(&Toy::tint, "toy.tint", "Tint", {0x0080ff});
        t.add(&Toy::caption, "toy.caption", "Caption", "");
        t.add(&Toy::image, "toy.image", "Image", "").file();
        return t;
    }();
    return table;
}

/// Its scene has up to three props, each a ball or a model from a file.
inline const SimulationType& toyType()
{
    static const auto type = [] {
        KnobTable<Toy> ball;
        ball.add(&Toy::weight, "radius", "Radius", 1).limits(0, 9).required();
        KnobTable<Toy> model;
        model.add(&Toy::image, "file", "File", "").file().required();
        return SimulationType{
            .key = "toy",
            .label = "Toy",
            .defaultPreset = {},
            .knobs = toyKnobs().knobs(),
            .scene = {{"props", "shape", {{"ball", ball.knobs()}, {"model", model.knobs()}}, 3}},
            .check = [](const Preset&) {}};
    }();
    return type;
}

} // namespace meniscus::test
