// The knobs of the metaball glass. Lengths are in heights of the picture, and times in seconds.
#pragma once

#include "core/model/knob_table.h"
#include "core/model/simulation_type.h"

namespace meniscus::glass {

constexpr double kStepSeconds = 0.008;

struct Settings
{
    double aspect;
    int count;
    double coverage;
    double variety;
    unsigned seed;

    double wander;
    double turning;
    double drag;
    double maxSpeed;
    double bounce;
    double tension;
    double tensionReach;

    int maxCount;
    double mergeDistance;
    double splitSpeed;
    double splitCarry;
    double splitKick;
    double splitRest;
    double leastRadius;

    double pointerReach;
    double pointerPush;
    double pointerBurst;

    double trailStiffness;
    double trailDamping;
};

/// How droplets become blobs, and blobs glass.
struct Optics
{
    double trailLength;
    double trailReach;
    double trailSize;

    double threshold;
    double softening;
    bool exact;

    double lensStrength;
    double lensCurve;
    double lensFloor;
    double bevel;
    double aberration;

    Rgb tint;
    double tintAmount;
    double lightAngle;
    double highlight;
    double shininess;
    double fresnel;
    double shade;
    double rim;
    double rimWidth;
};

/// What lies under the glass.
struct Artwork
{
    enum class Pattern { None, Grid, Dots, Stripes };

    QString text;
    QString caption;
    QString font;
    bool bold;
    double size;
    Rgb inkOnDark;
    Rgb inkOnLight;

    QString image;
    Rgb darkGround;
    Rgb lightGround;
    Rgb leftGlow;
    Rgb rightGlow;
    Rgb lowGlow;
    double glow;
    Pattern pattern;
    double patternSpacing;
    double patternStrength;

    bool operator==(const Artwork&) const = default;
};

const KnobTable<Settings>& settingsKnobs();
const KnobTable<Optics>& opticsKnobs();
const KnobTable<Artwork>& artworkKnobs();

const SimulationType& glassType();

} // namespace meniscus::glass
