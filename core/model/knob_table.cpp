#include "core/model/knob_table.h"

namespace meniscus {

KnobBuilder& KnobBuilder::unit(const char* unit)
{
    m_knob.unit = unit;
    return *this;
}

KnobBuilder& KnobBuilder::help(const char* help)
{
    m_knob.help = help;
    return *this;
}

KnobBuilder& KnobBuilder::limits(double min, double max)
{
    m_knob.min = min;
    m_knob.max = max;
    return slider(min, max);
}

KnobBuilder& KnobBuilder::slider(double min, double max)
{
    m_knob.sliderMin = min;
    m_knob.sliderMax = max;
    return *this;
}

KnobBuilder& KnobBuilder::logSlider(double min, double max)
{
    m_knob.logarithmic = true;
    return slider(min, max);
}

KnobBuilder& KnobBuilder::ends(const char* low, const char* high)
{
    m_knob.sliderEnds = {low, high};
    return *this;
}

KnobBuilder& KnobBuilder::zeroIs(const char* name)
{
    m_knob.zeroName = name;
    return *this;
}

KnobBuilder& KnobBuilder::choices(const QStringList& words)
{
    m_knob.choices = words;
    if (m_knob.type != Knob::Type::Choices)
        m_knob.type = Knob::Type::Choice;
    if (const double* index = std::get_if<double>(&m_knob.defaultValue)) // a text has its word already
        m_knob.defaultValue = words[qsizetype(*index)];
    return *this;
}

KnobBuilder& KnobBuilder::whenLeftOut(const char* meaning)
{
    m_knob.leftOutMeaning = meaning;
    return *this;
}

KnobBuilder& KnobBuilder::file()
{
    m_knob.type = Knob::Type::File;
    return *this;
}

KnobBuilder& KnobBuilder::restarts()
{
    m_knob.effect = Knob::Effect::Restart;
    return *this;
}

KnobBuilder& KnobBuilder::required()
{
    m_knob.required = true;
    return *this;
}

KnobBuilder& KnobBuilder::inactiveWhen(const char* key, const Value& value, const char* reason)
{
    return inactiveIf([=](const Values& values) { return values.value(key) == value; }, reason);
}

KnobBuilder& KnobBuilder::activeWhen(const char* key, const Value& value, const char* reason)
{
    return inactiveIf([=](const Values& values) { return values.value(key) != value; }, reason);
}

KnobBuilder& KnobBuilder::inactiveWhenAny(const char* key, const QStringList& words, const char* reason)
{
    return inactiveIf([=](const Values& values) { return words.contains(toText(values.value(key))); },
                      reason);
}

KnobBuilder& KnobBuilder::activeWhenAny(const char* key, const QStringList& words, const char* reason)
{
    return inactiveIf([=](const Values& values) { return !words.contains(toText(values.value(key))); },
                      reason);
}

KnobBuilder& KnobBuilder::inactiveIf(const std::function<bool(const Values&)>& holds, const char* reason)
{
    m_knob.inactiveReason = [holds, reason, earlier = m_knob.inactiveReason](const Values& values) {
        const QString first = earlier ? earlier(values) : QString();
        return first.isEmpty() && holds(values) ? QString(reason) : first;
    };
    return *this;
}

} // namespace meniscus
