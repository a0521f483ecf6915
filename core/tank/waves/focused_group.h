// A group of waves that meet in one crest, at a place and a time.
#pragma once

#include "core/tank/waves/paddle_signal.h"

namespace meniscus::tank {

/// The most likely shape of a sea's highest wave (Tromans et al. 1991): each amplitude is as the spectrum.
struct FocusedGroup
{
    PaddleSite site;
    double crest;  ///< m over the still level
    double period; ///< s, at the spectrum's peak
    double gamma;
    double distance; ///< m from the paddle
    double seconds;

    bool operator==(const FocusedGroup&) const = default;
};

/// Steep waves run faster and peak higher than their parts, so the stroke is corrected by rehearsals. They
/// take a few seconds, and wait until the paddle first moves.
PaddleSignal focusedSignal(const FocusedGroup& group);
/// The time that a group needs to meet so far from the paddle.
double soonestFocus(const PaddleSite& site, double period, double distance);

} // namespace meniscus::tank
