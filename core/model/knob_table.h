// Declares knobs once, each tied to the member of a settings struct that solver code reads.
#pragma once

#include "core/model/knob.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>
#include <type_traits>

namespace meniscus {

/// A colour in sRGB, as 0xrrggbb.
struct Rgb
{
    unsigned hex = 0;

    glm::vec3 components() const { return glm::vec3(hex >> 16, (hex >> 8) & 255, hex & 255) / 255.0f; }
    bool operator==(const Rgb&) const = default;
};

/// Fills in the rest of a knob's declaration.
class KnobBuilder
{
public:
    explicit KnobBuilder(Knob& knob) : m_knob(knob) {}

    KnobBuilder& unit(const char* unit);
    KnobBuilder& help(const char* help);
    /// The hard limits. They are the slider's range too, until one is given.
    KnobBuilder& limits(double min, double max);
    KnobBuilder& slider(double min, double max);
    KnobBuilder& logSlider(double min, double max);
    KnobBuilder& ends(const char* low, const char* high);
    /// What the window shows in place of a 0 that is no amount, such as "auto".
    KnobBuilder& zeroIs(const char* name);
    /// The words for an enum, in the order of its values, or those that a QStringList may hold.
    KnobBuilder& choices(const QStringList& words);
    /// What holds while a std::optional has no value, such as "the shape's centroid".
    KnobBuilder& whenLeftOut(const char* meaning);
    KnobBuilder& file();
    KnobBuilder& restarts();
    KnobBuilder& required();
    /// The knob has no effect while the knob `key` has this value.
    KnobBuilder& inactiveWhen(const char* key, const Value& value, const char* reason);
    /// The knob has an effect only while the knob `key` has this value.
    KnobBuilder& activeWhen(const char* key, const Value& value, const char* reason);
    /// The same for any of several words of a choice: `.activeWhenAny("kind", {"a", "b"}, "It is neither.")`.
    /// A knob may have several conditions of any sort, of which the first that fails gives the reason.
    KnobBuilder& inactiveWhenAny(const char* key, const QStringList& words, const char* reason);
    KnobBuilder& activeWhenAny(const char* key, const QStringList& words, const char* reason);

private:
    KnobBuilder& inactiveIf(const std::function<bool(const Values&)>& holds, const char* reason);

    Knob& m_knob;
};

template <typename Settings>
class KnobTable
{
public:
    /// The group and the effect of the knobs that are added next.
    void group(const char* name, Knob::Effect effect = Knob::Effect::Live)
    {
        m_next.group = name;
        m_next.effect = effect;
    }

    template <typename T>
    KnobBuilder add(T Settings::* member, const char* key, const char* label,
                    const std::type_identity_t<T>& defaultValue)
    {
        Knob& knob = m_knobs.emplace_back(m_next);
        knob.key = key;
        knob.label = label;
        declare(knob, defaultValue);
        m_readers.push_back([member](Settings& settings, const Knob& declared, const Value& value) {
            settings.*member = convert<T>(declared, value);
        });
        return KnobBuilder(knob);
    }

    const std::vector<Knob>& knobs() const { return m_knobs; }

    /// Typed settings from checked values. A missing value takes its default.
    Settings read(const Values& values) const
    {
        Settings settings{};
        for (size_t i = 0; i < m_knobs.size(); ++i)
            m_readers[i](settings, m_knobs[i], values.value(m_knobs[i].key, m_knobs[i].defaultValue));
        return settings;
    }

private:
    template <typename T>
    static constexpr bool kIsOptional = requires(T value) { value.has_value(); };

    template <typename T>
    static void declare(Knob& knob, const T& value)
    {
        if constexpr (kIsOptional<T>) {
            declare(knob, typename T::value_type{});
            knob.optional = true;
            knob.defaultValue = leftOut();
        } else if constexpr (std::is_same_v<T, QStringList>) {
            knob.type = Knob::Type::Choices;
            knob.defaultValue = value;
        } else if constexpr (std::is_same_v<T, PointList>) {
            knob.type = Knob::Type::Points;
            knob.components = 2;
            knob.defaultValue = value;
        } else if constexpr (std::is_same_v<T, bool>) {
            knob.type = Knob::Type::Flag;
            knob.defaultValue = value;
        } else if constexpr (std::is_enum_v<T>) {
            knob.type = Knob::Type::Choice;
            knob.defaultValue = double(int(value)); // choices() turns it into its word
        } else if constexpr (std::is_arithmetic_v<T>) {
            knob.type = std::is_integral_v<T> ? Knob::Type::Integer : Knob::Type::Number;
            knob.defaultValue = double(value);
        } else if constexpr (std::is_same_v<T, QString>) {
            knob.type = Knob::Type::Text;
            knob.defaultValue = value;
        } else if constexpr (std::is_same_v<T, Rgb>) {
            knob.type = Knob::Type::Color;
            knob.defaultValue = QString::asprintf("#%06x", value.hex);
        } else {
            knob.type = Knob::Type::Vector;
            knob.components = T::length();
            QList<double> list;
            for (int i = 0; i < T::length(); ++i)
                list.append(value[i]);
            knob.defaultValue = list;
        }
    }

    template <typename T>
    static T convert(const Knob& knob, const Value& value)
    {
        if constexpr (kIsOptional<T>) {
            return knob.isLeftOut(value) ? T() : T(convert<typename T::value_type>(knob, value));
        } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, QString> ||
                             std::is_same_v<T, QStringList> || std::is_same_v<T, PointList>) {
            return std::get<T>(value);
        } else if constexpr (std::is_enum_v<T>) {
            return T(knob.choices.indexOf(std::get<QString>(value)));
        } else if constexpr (std::is_arithmetic_v<T>) {
            return T(std::get<double>(value));
        } else if constexpr (std::is_same_v<T, Rgb>) {
            return {std::get<QString>(value).sliced(1).toUInt(nullptr, 16)};
        } else {
            T vector{};
            for (int i = 0; i < T::length(); ++i)
                vector[i] = std::get<QList<double>>(value)[i];
            return vector;
        }
    }

    Knob m_next;
    std::vector<Knob> m_knobs;
    std::vector<std::function<void(Settings&, const Knob&, const Value&)>> m_readers;
};

/// The knobs of several tables as one list.
template <typename... Tables>
std::vector<Knob> joinKnobs(const Tables&... tables)
{
    std::vector<Knob> knobs;
    (knobs.insert(knobs.end(), tables.knobs().begin(), tables.knobs().end()), ...);
    return knobs;
}

/// The seed, which every simulation has.
template <typename Settings>
void addSeedKnob(KnobTable<Settings>& table, unsigned Settings::* member)
{
    table.add(member, "random.seed", "Random seed", 1)
        .limits(0, 4294967295.0)
        .slider(0, 100)
        .restarts()
        .help("The same seed repeats a run exactly; another gives a different sample of it.");
}

} // namespace meniscus
