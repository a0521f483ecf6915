// What a picture of the tank can be coloured by.
#pragma once

#include <QStringList>

namespace meniscus::tank {

/// Quantities that share the knobs of their colour scale's ends.
enum class Range {
    Speed,
    Velocity,
    Pressure,
    DynamicPressure,
    Vorticity,
    Curl,
    Divergence,
    Density,
    CellType,
    Start
};

struct Quantity
{
    int id; ///< as in shaders/tank/draw/inspection.h
    const char* word;
    const char* name;
    const char* unit;
    Range range;
};

const Quantity& quantityOf(int id);
/// Null for "none".
const Quantity* findQuantity(const QString& word);

/// The words of those that have a value anywhere in the water.
QStringList flowQuantities();

} // namespace meniscus::tank
