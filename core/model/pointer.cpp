#include "core/model/pointer.h"

#include "core/error.h"
#include "core/model/knob_table.h"
#include "core/model/state_stream.h"

namespace meniscus {
namespace {

constexpr qsizetype kMaxPathPoints = 100'000;
/// Sums of steps miss the times of a path by rounding.
constexpr double kSameTimeSeconds = 1e-7;

struct PathFields
{
    double t;
    glm::dvec2 at;
    bool click;
    bool lift;
};

const KnobTable<PathFields>& pathFields()
{
    static const auto table = [] {
        KnobTable<PathFields> t;
        t.add(&PathFields::t, "t", "Time", 0)
            .unit("s")
            .limits(0, 1e7)
            .required()
            .help("When the pointer is here.");
        t.add(&PathFields::at, "at", "Place", {0.5, 0.5}).limits(0, 1).required().help("From the top left.");
        t.add(&PathFields::click, "click", "Click", false).help("The pointer clicks here.");
        t.add(&PathFields::lift, "lift", "Lift", false).help("The pointer is away until the next point.");
        return t;
    }();
    return table;
}

} // namespace

ItemList pointerPathList()
{
    return {.key = "pointer",
            .kindField = {},
            .kinds = {{"point", pathFields().knobs()}},
            .maxItems = kMaxPathPoints};
}

bool takesPointerPath(const SimulationType& type)
{
    return std::ranges::count(type.scene, "pointer", &ItemList::key) > 0;
}

PointerSource::PointerSource(const Scene& scene)
{
    for (const Values& item : scene.value("pointer")) {
        const auto [t, at, click, lift] = pathFields().read(item);
        if (!m_path.empty() && t < m_path.back().t)
            throw badInput(
                QString("scene.pointer[%1]: t is %2, which is before the point above it. Put the points "
                        "in the order of their times.")
                    .arg(m_path.size())
                    .arg(t));
        m_path.push_back({t, at, click, lift});
    }
}

void PointerSource::setLive(const Pointer& pointer)
{
    m_live = {pointer.present, pointer.click || m_live.click, pointer.at};
}

Stroke PointerSource::nextStroke(double stepSeconds)
{
    m_seconds += stepSeconds;
    const bool replaying = m_passed < std::ssize(m_path);
    // A first point that this step has passed still starts its stroke, so a swipe can be shorter than a step.
    const bool entering = !m_last.present && replaying;
    const glm::dvec2 entry = entering ? m_path[m_passed].at : m_last.at;
    const Pointer now = replaying ? follow() : m_live;
    const Stroke stroke{now.present, now.present && now.click, m_last.present || entering ? entry : now.at,
                        now.at};

    m_live.click = false;
    m_last = now;
    if (replaying && m_passed > 0 && (m_passed == std::ssize(m_path) || m_path[m_passed - 1].lift))
        m_last.present = false;
    return stroke;
}

Pointer PointerSource::follow()
{
    Pointer pointer;
    for (; m_passed < std::ssize(m_path) && m_path[m_passed].t <= m_seconds + kSameTimeSeconds; ++m_passed) {
        pointer = {true, m_path[m_passed].click, m_path[m_passed].at};
        if (pointer.click || m_path[m_passed].lift) {
            // The step ends here, so that a click lands on its point and no stroke bridges a lift.
            ++m_passed;
            return pointer;
        }
    }
    if (m_passed == 0 || m_passed == std::ssize(m_path) || m_path[m_passed - 1].lift)
        return pointer;
    const Point& before = m_path[m_passed - 1];
    const Point& after = m_path[m_passed];
    const double share =
        m_seconds - before.t < kSameTimeSeconds ? 0 : (m_seconds - before.t) / (after.t - before.t);
    return {true, false, before.at + share * (after.at - before.at)};
}

bool PointerSource::hasMoreToDo() const
{
    return m_passed < std::ssize(m_path) || m_live.click || m_live.present != m_last.present ||
           (m_live.present && m_live.at != m_last.at);
}

void PointerSource::save(QDataStream& stream) const
{
    stream << m_passed << m_seconds << m_last.present << m_last.at.x << m_last.at.y;
}

void PointerSource::restore(QDataStream& stream)
{
    stream >> m_passed >> m_seconds >> m_last.present >> m_last.at.x >> m_last.at.y;
    expect(stream, isPlausible(m_seconds) && isPlausible(m_last.at.x) && isPlausible(m_last.at.y));
    m_passed = std::clamp<qint64>(m_passed, 0, std::ssize(m_path));
}

void PointerRecorder::add(double seconds, const Pointer& pointer)
{
    const Pointer before = std::exchange(m_last, pointer);
    if (!pointer.present) {
        if (before.present)
            m_path.back()["lift"] = true;
        m_resting = false;
        return;
    }
    const bool rests = before.present && before.at == pointer.at && !pointer.click;
    if (std::exchange(m_resting, rests) && rests)
        m_path.removeLast();
    m_path.append({{"t", seconds},
                   {"at", QList<double>{pointer.at.x, pointer.at.y}},
                   {"click", pointer.click},
                   {"lift", false}});
}

bool PointerRecorder::isFull() const
{
    return m_path.size() >= kMaxPathPoints;
}

} // namespace meniscus
