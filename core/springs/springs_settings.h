// The spring grid's knobs as typed values. Lengths are shares of the grid's longer side, and rates are for a
// tick.
#pragma once

#include "core/model/knob_table.h"
#include "core/model/simulation_type.h"

namespace meniscus::springs {

constexpr double kTickSeconds = 1.0 / 60;

struct Settings
{
    int columns;
    int rows;
    unsigned seed;
    double home;
    double coupling;
    double damping;
    double reach;
    double push;
    double wake;
    double click;
    bool ghostEnabled;
    double ghostStrength;
    double ghostLoopSeconds;
    double ghostDelaySeconds;
    double sleepEnergy;
    double displacedBeyond;

    bool operator==(const Settings&) const = default;
};

enum class TileShape { Squares, Dots, Lines, Letters, Image };

struct Look
{
    TileShape shape;
    bool fills;
    QString text;
    QString font;
    QString image;
    double gap;
    double rounding;
    double tiltDegrees;
    double shrink;
    double offsetRange;
    double speedRange;
    Rgb darkGround, darkRest, darkMiddle, darkPeak;
    Rgb lightGround, lightRest, lightMiddle, lightPeak;
};

const KnobTable<Settings>& settingsKnobs();
const KnobTable<Look>& lookKnobs();

const SimulationType& springsType();

} // namespace meniscus::springs
