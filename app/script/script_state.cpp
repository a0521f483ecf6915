#include "app/script/script_state.h"

#include "core/error.h"
#include "core/model/state_stream.h"
#include "core/preset/preset_file.h"
#include "core/version.h"

namespace meniscus::app {
namespace {

/// A state that has it is as this program wrote it, and so needs no other check.
QByteArray sealOf(QByteArrayView bytes)
{
    return version() + (' ' + QByteArray::number(qHashBits(bytes.data(), bytes.size(), 0)));
}

} // namespace

QByteArray ScriptState::toBytes() const
{
    QByteArray bytes;
    StateStream stream(&bytes);
    stream << formatPreset(history.start, {}) << formatPreset(kept.preset, {}) << history.log.keys
           << history.log.columns << history.pushes << history.files << history.givenParticles
           << kept.moment.steps << kept.moment.seconds << kept.state;
    return bytes + '\n' + sealOf(bytes);
}

ScriptState ScriptState::fromBytes(const QByteArray& bytes, const SimulationTypes& types)
{
    const qsizetype end = bytes.lastIndexOf('\n');
    if (end < 0 || bytes.sliced(end + 1) != sealOf(QByteArrayView(bytes).first(end)))
        throw badInput(
            "The state is damaged, or from another version of Meniscus. Give one that save() has returned.");
    ScriptState state;
    auto& [history, kept] = state;
    QByteArray start, edited;
    StateStream stream(bytes);
    stream >> start >> edited >> history.log.keys >> history.log.columns >> history.pushes >> history.files >>
        history.givenParticles >> kept.moment.steps >> kept.moment.seconds >> kept.state;
    history.start = parsePreset(start, types, {});
    kept.preset = parsePreset(edited, types, {});
    return state;
}

} // namespace meniscus::app
