#include "core/glass/glass_simulation.h"

#include "core/model/state_stream.h"

#include <QCryptographicHash>
#include <QtEndian>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <bit>
#include <cstring>

namespace meniscus::glass {
namespace {

using std::numbers::pi;

/// How long a heading goes on turning one way.
constexpr double kTurnSeconds = 2;
/// A merged droplet's lobes keep this share of their distance in a step, until that is too small to see.
constexpr double kLobeKept = 0.95;
constexpr double kLeastLobeRadii = 0.05;

glm::dvec2 direction(double angle)
{
    return {std::cos(angle), std::sin(angle)};
}

/// From 1 at no distance to 0 at the reach.
double falloff(double distance, double reach)
{
    return 1 - glm::smoothstep(0.0, reach, distance);
}

bool eitherRests(const Droplet& a, const Droplet& b)
{
    return a.restSeconds > 0 || b.restSeconds > 0;
}

bool isPlausibleRadius(double radius)
{
    return radius > 0 && isPlausible(radius) && isPlausible(1 / radius);
}

bool isSoundDroplet(const Droplet& droplet)
{
    const auto numbers = std::bit_cast<std::array<double, sizeof(Droplet) / sizeof(double)>>(droplet);
    return std::ranges::all_of(numbers, isPlausible) && isPlausibleRadius(droplet.radius) &&
           droplet.lobeShare >= 0 && droplet.lobeShare <= 1;
}

std::vector<Droplet> readDroplets(QDataStream& stream)
{
    QByteArray bytes;
    stream >> bytes;
    const size_t count = bytes.size() / sizeof(Droplet);
    const double most = findKnob(settingsKnobs().knobs(), "droplets.max").max;
    if (!expect(stream, count > 0 && double(count) <= most && bytes.size() % sizeof(Droplet) == 0))
        return {};
    std::vector<Droplet> droplets(count);
    std::memcpy(droplets.data(), bytes.constData(), bytes.size());
    expect(stream, std::ranges::all_of(droplets, isSoundDroplet));
    return droplets;
}

} // namespace

GlassSimulation::GlassSimulation(const Preset& preset, std::vector<Droplet> droplets)
    : m_settings(settingsKnobs().read(preset.knobs)),
      m_pointer(preset.scene),
      m_meanRadius(std::sqrt(m_settings.coverage * m_settings.aspect / (pi * startCount()))),
      m_randomState(m_settings.seed),
      m_droplets(std::move(droplets))
{
}

GlassSimulation::GlassSimulation(const Preset& preset) : GlassSimulation(preset, {})
{
    if (m_settings.count > m_settings.maxCount)
        warn(QString("droplets.count is %1, but droplets.max allows %2. Raise it to start with them all.")
                 .arg(m_settings.count)
                 .arg(m_settings.maxCount));
    placeDroplets();
}

void GlassSimulation::apply(const Preset& preset)
{
    m_settings = settingsKnobs().read(preset.knobs);
    mergeDownToLimit();
}

bool GlassSimulation::advance(PassCosts& costs)
{
    Neighbours neighbours;
    costs.time("neighbours",
               [&] { neighbours = findNeighbours(m_droplets, m_settings.tensionReach, extent()); });
    costs.time("motion", [&] {
        wander();
        flee(m_pointer.nextStroke(kStepSeconds));
        attract(neighbours);
        move();
    });
    costs.time("merge", [&] { merge(neighbours); });
    costs.time("split", [&] { split(); });
    costs.time("trails", [&] { dragTrails(); });
    return true;
}

/// SplitMix64, whose whole state is one word and whose numbers are the same with any standard library.
double GlassSimulation::signedRandom()
{
    quint64 bits = m_randomState += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return double((bits ^ (bits >> 31)) >> 11) * 0x1p-52 - 1;
}

void GlassSimulation::placeDroplets()
{
    // Steps of the plastic number's powers fill a square evenly, so no droplets start in a heap.
    constexpr glm::dvec2 kStride(0.7548776662466927, 0.5698402909980532);
    glm::dvec2 place{signedRandom(), signedRandom()};
    double area = 0;
    m_droplets.resize(startCount());
    for (Droplet& droplet : m_droplets) {
        place = glm::fract(place + kStride);
        const glm::dvec2 jitter{signedRandom(), signedRandom()};
        droplet.position =
            glm::clamp(0.05 + 0.9 * place + 0.25 * jitter / std::sqrt(startCount()), 0.0, 1.0) * extent();
        droplet.radius = 1 + m_settings.variety * signedRandom();
        droplet.heading = pi * signedRandom();
        droplet.turn = signedRandom();
        area += droplet.area();
    }
    for (Droplet& droplet : m_droplets)
        droplet.radius *= std::sqrt(m_settings.coverage * m_settings.aspect / area);
}

void GlassSimulation::wander()
{
    // The turn is a random walk that is pulled back to zero, with a variance of 1.
    constexpr double kForgotten = kStepSeconds / kTurnSeconds;
    const double noise = std::sqrt(6 * kForgotten);
    for (Droplet& droplet : m_droplets) {
        droplet.turn += noise * signedRandom() - kForgotten * droplet.turn;
        droplet.heading += m_settings.turning * droplet.turn * kStepSeconds;
        // Large drops run faster, as on a window pane. So they are the ones that split, which balances
        // merging.
        const double drive = m_settings.wander * std::sqrt(droplet.radius / m_meanRadius);
        droplet.velocity += drive * kStepSeconds * direction(droplet.heading);
        droplet.restSeconds = std::max(droplet.restSeconds - kStepSeconds, 0.0);
    }
}

void GlassSimulation::flee(const Stroke& stroke)
{
    if (!stroke.present)
        return;
    const glm::dvec2 from = stroke.from * extent();
    const glm::dvec2 path = stroke.to * extent() - from;
    const double pathSquared = glm::dot(path, path);
    const auto kick = [&](Droplet& droplet, glm::dvec2 source, double speed) {
        const glm::dvec2 away = droplet.position - source;
        const double distance = glm::length(away);
        if (distance < m_settings.pointerReach)
            droplet.velocity += speed * falloff(distance, m_settings.pointerReach) *
                                (distance > 0 ? away / distance : direction(droplet.heading));
    };
    for (Droplet& droplet : m_droplets) {
        const double along = pathSquared > 0 ? glm::dot(droplet.position - from, path) / pathSquared : 0;
        kick(droplet, from + std::clamp(along, 0.0, 1.0) * path, m_settings.pointerPush * kStepSeconds);
        if (stroke.click)
            kick(droplet, from + path, m_settings.pointerBurst);
    }
}

void GlassSimulation::attract(const Neighbours& neighbours)
{
    for (const auto& [i, j] : neighbours.pairs) {
        Droplet& a = m_droplets[i];
        Droplet& b = m_droplets[j];
        const double distance = glm::distance(a.position, b.position);
        if (distance == 0 || eitherRests(a, b))
            continue;
        const double pull =
            m_settings.tension * falloff(distance, m_settings.tensionReach * (a.radius + b.radius));
        // Shared out by area, so that the pair keeps its momentum.
        const glm::dvec2 closing = 2 * pull * kStepSeconds * (b.position - a.position) / distance;
        const double share = b.area() / (a.area() + b.area());
        a.velocity += share * closing;
        b.velocity -= (1 - share) * closing;
    }
}

void GlassSimulation::move()
{
    const double kept = std::exp(-m_settings.drag * kStepSeconds);
    for (Droplet& droplet : m_droplets) {
        droplet.velocity *= kept;
        if (const double speed = glm::length(droplet.velocity); speed > m_settings.maxSpeed)
            droplet.velocity *= m_settings.maxSpeed / speed;

        for (int axis = 0; axis < 2; ++axis) {
            const double fromMiddle = droplet.position[axis] - extent()[axis] / 2;
            if (std::abs(fromMiddle) + droplet.radius < extent()[axis] / 2)
                continue;
            if (droplet.velocity[axis] * fromMiddle > 0)
                droplet.velocity[axis] *= -m_settings.bounce;
            if (direction(droplet.heading)[axis] * fromMiddle > 0)
                droplet.heading = (axis == 0 ? pi : 0) - droplet.heading;
        }
        const glm::dvec2 next =
            glm::clamp(droplet.position + droplet.velocity * kStepSeconds, glm::dvec2(0), extent());
        droplet.moved = next - droplet.position;
        droplet.position = next;
    }
}

void GlassSimulation::merge(const Neighbours& neighbours)
{
    for (const auto& [i, j] : neighbours.pairs) {
        Droplet& a = m_droplets[i];
        Droplet& b = m_droplets[j];
        if (a.radius == 0 || b.radius == 0 || eitherRests(a, b) ||
            glm::distance(a.position, b.position) >= m_settings.mergeDistance * (a.radius + b.radius))
            continue;
        a = merged(a, b);
        b.radius = 0;
        ++m_merges;
    }
    std::erase_if(m_droplets, [](const Droplet& droplet) { return droplet.radius == 0; });
}

void GlassSimulation::mergeDownToLimit()
{
    while (std::ssize(m_droplets) > m_settings.maxCount) {
        const auto smallest = std::ranges::min_element(m_droplets, {}, &Droplet::radius);
        const Droplet leaving = *smallest;
        m_droplets.erase(smallest);
        Droplet& nearest = *std::ranges::min_element(m_droplets, {}, [&](const Droplet& other) {
            return glm::distance(other.position, leaving.position);
        });
        nearest = merged(nearest, leaving);
        ++m_merges;
    }
}

void GlassSimulation::split()
{
    const double leastRadius = std::numbers::sqrt2 * m_settings.leastRadius * m_meanRadius;
    std::vector<int> fast;
    for (int i = 0; i < std::ssize(m_droplets); ++i) {
        const Droplet& droplet = m_droplets[i];
        if (droplet.restSeconds == 0 && droplet.radius >= leastRadius &&
            glm::length(droplet.velocity) > m_settings.splitSpeed)
            fast.push_back(i);
    }
    // Near the limit, the room goes to the largest.
    std::ranges::sort(fast, std::greater(), [&](int i) { return std::pair(m_droplets[i].radius, i); });
    for (const int i : fast) {
        if (std::ssize(m_droplets) >= m_settings.maxCount)
            break;
        const auto [left, right] = halves(m_droplets[i], m_settings);
        m_droplets[i] = left;
        m_droplets.push_back(right);
        ++m_splits;
    }
}

void GlassSimulation::dragTrails()
{
    for (Droplet& droplet : m_droplets) {
        droplet.trail.chase(droplet.moved, m_settings);
        droplet.lobe *= kLobeKept;
        if (glm::length(droplet.lobe) < kLeastLobeRadii * droplet.radius) {
            droplet.lobe = {};
            droplet.lobeShare = 0;
        }
    }
}

std::vector<Metric> GlassSimulation::metrics() const
{
    return {{"droplets", "Droplets", "", true},
            {"total_area", "Total area", "heights²"},
            {"merges", "Merges", ""},
            {"splits", "Splits", ""}};
}

std::vector<double> GlassSimulation::measure() const
{
    double area = 0;
    for (const Droplet& droplet : m_droplets)
        area += droplet.area();
    return {double(m_droplets.size()), area, double(m_merges), double(m_splits)};
}

quint64 GlassSimulation::stateHash()
{
    return qFromLittleEndian<quint64>(
        QCryptographicHash::hash(saveState(), QCryptographicHash::Sha256).constData());
}

QByteArray GlassSimulation::saveState()
{
    static_assert(std::is_trivially_copyable_v<Droplet>);
    QByteArray bytes;
    StateStream stream(&bytes);
    stream << QByteArray(reinterpret_cast<const char*>(m_droplets.data()),
                         qsizetype(m_droplets.size() * sizeof(Droplet)))
           << m_meanRadius << m_randomState << m_merges << m_splits;
    m_pointer.save(stream);
    return bytes;
}

void GlassSimulation::restoreState(const QByteArray& state)
{
    StateStream stream(state);
    std::vector<Droplet> droplets = readDroplets(stream);
    double meanRadius = 0;
    quint64 randomState = 0;
    qint64 merges = 0;
    qint64 splits = 0;
    PointerSource pointer = m_pointer;
    stream >> meanRadius >> randomState >> merges >> splits;
    expect(stream,
           isPlausibleRadius(meanRadius) && isPlausible(double(merges)) && isPlausible(double(splits)));
    pointer.restore(stream);
    stream.requireWhole("the glass");

    m_droplets = std::move(droplets);
    m_meanRadius = meanRadius;
    m_randomState = randomState;
    m_merges = merges;
    m_splits = splits;
    m_pointer = std::move(pointer);
    mergeDownToLimit();
}

} // namespace meniscus::glass
