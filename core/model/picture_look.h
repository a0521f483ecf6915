// The knobs that make a picture fit for a paper: its background, and what is written on it.
#pragma once

#include "core/model/knob_table.h"

namespace meniscus {

struct PictureLook
{
    enum class Background { Theme, White, Clear };

    Background background;
    bool timeStamp;
    double textSize;
};

/// For a scene that is measured in metres.
struct Measures
{
    bool scaleBar;
    bool ruler;
    glm::dvec3 rulerFrom;
    glm::dvec3 rulerTo;
};

inline constexpr auto kRulerShown = "ruler.shown";
inline constexpr const char* kRulerEnds[] = {"ruler.from", "ruler.to"};

const KnobTable<PictureLook>& pictureKnobs();
const KnobTable<Measures>& measureKnobs();

} // namespace meniscus
