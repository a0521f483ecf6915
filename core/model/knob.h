// A parameter, as the inspector, presets, --set and the reference all see it.
#pragma once

#include <QList>
#include <QMap>
#include <QStringList>

#include <functional>
#include <variant>
#include <vector>

namespace meniscus {

/// A list of vectors, such as the corners of a polygon.
using PointList = QList<QList<double>>;

/// Whole numbers are doubles, and choices, colours and paths are text. A set of choices is a list of words.
using Value = std::variant<bool, double, QString, QList<double>, QStringList, PointList>;
using Values = QMap<QString, Value>;

/// What stands in for the value of an optional knob that has none: the word "auto".
Value leftOut();

/// The value as --set takes it.
QString toText(const Value& value);
/// The same with readableNumber(), so it may be rounded.
QString toReadableText(const Value& value);

struct Knob
{
    enum class Type { Flag, Integer, Number, Vector, Choice, Choices, Color, Text, File, Points };
    enum class Effect {
        Live,    ///< changes the physics from the next step
        Restart, ///< starts the simulation again
        Display, ///< changes only the picture
        Camera,  ///< is saved with a preset, but is no edit to it
    };

    QString key;
    QString label;
    QString group;
    QString unit;
    QString help;
    Type type = Type::Number;
    Effect effect = Effect::Live;
    Value defaultValue;
    qsizetype components = 0; ///< of a vector, or of each of a list of points
    double min = 0;           ///< hard limits of a number, or of each component of a vector
    double max = 0;
    double sliderMin = 0;
    double sliderMax = 0;
    bool logarithmic = false;
    QStringList sliderEnds; ///< names for the low and the high end, where they have any
    QString zeroName;       ///< such as "auto", where 0 is no amount but stands for something else
    QStringList choices;
    bool required = false;  ///< for a field of a scene item that has no sensible default
    bool optional = false;  ///< for a flag, number or vector that may be leftOut(), as it is at first
    QString leftOutMeaning; ///< what holds then, such as "the shape's centroid"
    /// Why the knob has no effect under these settings; empty if it has one.
    std::function<QString(const Values&)> inactiveReason;

    bool isNumeric() const { return type == Type::Integer || type == Type::Number || type == Type::Vector; }
    bool isTextual() const { return !optional && std::holds_alternative<QString>(defaultValue); }
    bool isLeftOut(const Value& value) const { return optional && value == leftOut(); }
    QString typeName() const;

    /// For a person to read, such as "1/60 s" or "auto".
    QString withUnit(const Value& value) const;

    /// What the knob accepts, such as "a number from 0 to 1".
    QString expectation() const;

    /// The value in its normal form. Throws if it has the wrong type or is out of range.
    Value checked(const Value& value) const;

    /// Reads and checks a value as it is typed after --set.
    Value parse(const QString& text) const;
};

/// Throws, with a suggestion, if there is no such knob.
const Knob& findKnob(const std::vector<Knob>& knobs, const QString& key);

Values defaultValues(const std::vector<Knob>& knobs);

} // namespace meniscus
