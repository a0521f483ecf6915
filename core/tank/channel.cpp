#include "core/tank/channel.h"

#include "core/model/state_stream.h"
#include "core/tank/sounding.h"

#include <glm/glm.hpp>

namespace meniscus::tank {

void Channel::State::save(QDataStream& stream) const
{
    stream << inletSpeed << outletLevel << meanSurplus << keptLevel;
    for (const std::span<const double> numbers : {std::span<const double>(particles), {passed}})
        for (const double number : numbers)
            stream << number;
}

void Channel::State::restore(QDataStream& stream)
{
    const auto read = [&](double& number) {
        stream >> number;
        expect(stream, isPlausible(number));
    };
    for (double* number : {&inletSpeed, &outletLevel, &meanSurplus, &keptLevel})
        read(*number);
    std::ranges::for_each(particles, read);
    std::ranges::for_each(passed, read);
}

double Channel::Section::areaUnder(double level) const
{
    double area = 0;
    for (size_t y = 0; y < widths.size(); ++y) {
        const double low = std::max(double(y), bed), high = double(y + 1);
        area += high > low ? widths[y] * std::clamp((level - low) / (high - low), 0.0, 1.0) : 0;
    }
    return area;
}

double Channel::Section::levelOf(double area) const
{
    for (size_t y = 0; y < widths.size(); ++y) {
        if (area < widths[y])
            return std::lerp(std::max(double(y), bed), double(y + 1), area / widths[y]);
        area -= widths[y];
    }
    return double(widths.size());
}

double Channel::Section::widthAt(double level) const
{
    constexpr double kNudge = 0.01;
    return (areaUnder(level) - areaUnder(level - kNudge)) / kNudge;
}

Channel::Channel(const Setup& setup) : m_setup(setup)
{
    if (setup.settings.farEnd == FarEnd::Level)
        m_startingLevel = soundingAtOutlet(setup).level;
    // Neighbouring faces let their particles in at different times, so the flow has no beat.
    m_state.passed.resize(setup.isFed() ? 2 * m_facesOfEnd : 0);
    for (size_t face = 0; double& passed : m_state.passed) {
        passed = double(face * 37 % 101) + glm::fract(0.5 + 0.6180339887498949 * double(face));
        ++face;
    }
}

void Channel::count(const Tally& tally)
{
    m_state.particles[1] += tally.leftByEnd;
    m_state.particles[2] += tally.leftByTop;
}

std::array<double, 3> Channel::volumes() const
{
    const double each = std::pow(m_setup.settings.cellSize, 3) / m_setup.settings.particlesPerCell;
    return {each * m_state.particles[0], each * m_state.particles[1], each * m_state.particles[2]};
}

Channel::Section Channel::sectionOf(int end) const
{
    const int rows = m_setup.cells.y;
    Section section{std::vector<double>(rows), double(rows)};
    for (int i = 0; const EndFace& face : std::span(m_faces).subspan(end * m_facesOfEnd, m_facesOfEnd)) {
        const int y = i++ % rows;
        section.widths[y] += face.open;
        section.wetArea += face.open * face.fill;
        section.inflow += face.open * face.fill * face.speed;
        if (face.open > 0)
            section.bed = std::min(section.bed, y + 1.0 - face.share);
    }
    return section;
}

/// The blur of a solid keeps its volume, so the closed shares of a column add up to the height of its bed.
double Channel::heldLevel() const
{
    const std::optional<double> depth = m_setup.settings.outletDepth;
    if (!depth)
        return m_startingLevel / m_setup.settings.cellSize;
    const size_t rows = m_setup.cells.y;
    auto lowest = double(rows);
    for (size_t first = m_facesOfEnd; first < m_faces.size(); first += rows) {
        double bed = 1 - m_faces[first].share;
        for (size_t face = first + 1; face < first + rows && m_faces[face].share >= m_faces[face - 1].share;
             ++face)
            bed += 1 - m_faces[face].share;
        lowest = std::min(lowest, bed);
    }
    return lowest + *depth / m_setup.settings.cellSize;
}

double Channel::dischargeAt(double seconds) const
{
    if (m_setup.settings.nearEnd != NearEnd::Inlet)
        return 0;
    return m_setup.hydrograph ? std::max(m_setup.hydrograph->curves.first().at(seconds), 0.0)
                              : m_setup.settings.discharge;
}

/// Where Q²·B = g·A³.
double Channel::criticalLevel(const Section& section, double discharge) const
{
    const double cell = m_setup.settings.cellSize;
    const double wanted = discharge * discharge / (glm::length(m_setup.settings.gravity) * std::pow(cell, 5));
    double low = section.bed, high = m_setup.cells.y;
    for (int halving = 0; halving < 24; ++halving) {
        const double level = (low + high) / 2;
        (std::pow(section.areaUnder(level), 3) > wanted * section.widthAt(level) ? high : low) = level;
    }
    return high;
}

/// Nothing downstream decides the depth of a fast flow. It enters at the critical depth, as from a lake, or
/// at the one that it started with.
double Channel::aimInlet(double discharge)
{
    constexpr double kLeastDepthInCells = 0.25;
    const double cell = m_setup.settings.cellSize;
    const Section section = sectionOf(0);
    const double critical = criticalLevel(section, discharge), standing = section.levelOf(section.wetArea);
    const double least = m_state.keptLevel > 0 ? std::min(m_state.keptLevel / cell, critical) : critical;
    const double level = std::max(standing > critical ? standing : least, section.bed + kLeastDepthInCells);
    double area = 0;
    for (size_t face = 0; face < m_facesOfEnd; ++face)
        area += shareUnder(face, level) * m_faces[face].open * cell * cell;
    m_state.inletSpeed = area > 0 ? discharge / area : 0;
    return level;
}

/// A level that never moved would reflect every surge, and the channel would ring for minutes. So it gives
/// way as to a passing wave, and comes back within a few crossings of the tank.
void Channel::aimOutlet(double discharge, double dt)
{
    constexpr double kCrossings = 2, kMostGive = 0.25;
    const Settings& settings = m_setup.settings;
    const double cell = settings.cellSize, gravity = glm::length(settings.gravity);
    const Section section = sectionOf(1);
    const double level = heldLevel();
    const double area = section.areaUnder(level) * cell * cell, width = section.widthAt(level) * cell;
    m_state.outletLevel = level * cell;
    if (area * width * gravity == 0)
        return;
    const double waveSpeed = std::sqrt(gravity * area / width);
    const double surplus = -section.inflow * cell * cell - discharge;
    m_state.meanSurplus -=
        (surplus - m_state.meanSurplus) * std::expm1(-dt * waveSpeed / (kCrossings * m_setup.extent().x));
    const double give = kMostGive * area / width;
    m_state.outletLevel += std::clamp((surplus - m_state.meanSurplus) / (width * waveSpeed), -give, give);
}

void Channel::forgetWater()
{
    m_faces.clear();
    m_state.inletSpeed = m_state.outletLevel = 0;
}

void Channel::startOutlet()
{
    if (!m_faces.empty() && m_setup.settings.farEnd == FarEnd::Level)
        m_state.outletLevel = heldLevel() * m_setup.settings.cellSize;
}

void Channel::startInlet(double seconds)
{
    const Settings& settings = m_setup.settings;
    if (m_faces.empty() || settings.nearEnd != NearEnd::Inlet)
        return;
    const Section section = sectionOf(0);
    const double level = section.levelOf(section.wetArea), discharge = dischargeAt(seconds);
    const glm::dvec3 middle =
        settings.cellSize * glm::dvec3(0.5, (section.bed + level) / 2, m_setup.sizeInCells.z / 2);
    const auto isRunning = [&](const Liquid& liquid) {
        return signedDistance(liquid.shape, middle) < 0 &&
               2 * liquid.velocity.x * section.wetArea * settings.cellSize * settings.cellSize > discharge;
    };
    m_state.keptLevel = std::ranges::any_of(m_setup.scene.liquid, isRunning) ? level * settings.cellSize : 0;
    aimInlet(discharge);
}

void Channel::advance(double seconds, double dt, bool isInletPaused, const std::vector<Shape>& solids,
                      qint64 room, std::vector<NewParticle>& particles)
{
    if (m_faces.empty())
        return;
    const Settings& settings = m_setup.settings;
    const auto admitted = [&] { return double(std::min<qint64>(std::ssize(particles), room)); };
    const double discharge = isInletPaused ? 0 : dischargeAt(seconds + dt / 2);
    if (settings.nearEnd == NearEnd::Inlet) {
        const double level = aimInlet(discharge);
        const double before = admitted();
        for (size_t face = 0; face < m_facesOfEnd; ++face)
            admit(face, level, m_state.inletSpeed, dt, solids, particles);
        m_state.particles[0] += admitted() - before;
    }
    if (settings.farEnd != FarEnd::Level)
        return;
    const double level = m_state.outletLevel / settings.cellSize;
    const double before = admitted();
    for (size_t face = m_facesOfEnd; face < m_faces.size(); ++face) {
        // Onto a dry floor it comes as from a broken dam.
        const double head = std::max(level - double(face % m_setup.cells.y) - 1, 0.0) * settings.cellSize;
        admit(face, level,
              m_faces[face].fill > 0 ? m_faces[face].speed
                                     : std::sqrt(glm::length(settings.gravity) * head) / 2,
              dt, solids, particles);
    }
    m_state.particles[1] -= admitted() - before;
    aimOutlet(discharge, dt);
}

/// The part of a face that a solid leaves open is taken to be its top.
double Channel::shareUnder(size_t face, double level) const
{
    const double top = double(face % m_setup.cells.y + 1);
    return m_faces[face].open > 0 ? std::clamp(1 - (top - level) / m_faces[face].share, 0.0, 1.0) : 0;
}

void Channel::admit(size_t face, double level, double speed, double dt, const std::vector<Shape>& solids,
                    std::vector<NewParticle>& particles)
{
    constexpr glm::dvec2 kStride(0.7548776662466927,
                                 0.5698402909980532); // its multiples cover a square evenly
    constexpr int kTries = 16;
    const double cell = m_setup.settings.cellSize;
    const double count =
        shareUnder(face, level) * m_faces[face].open * speed * dt / cell * m_setup.settings.particlesPerCell;
    if (count <= 0)
        return;
    const bool isFar = face >= m_facesOfEnd;
    const glm::ivec2 at(face % m_setup.cells.y, face % m_facesOfEnd / m_setup.cells.y);
    const glm::dvec2 whole(m_setup.sizeInCells.y, m_setup.sizeInCells.z), low(at);
    glm::dvec2 high =
        glm::mix(low + 1.0, whole, glm::equal(at + 1, glm::ivec2(m_setup.cells.y, m_setup.cells.z)));
    high.x = std::lerp(low.x, high.x, std::min(level - low.x, 1.0));

    const double before = std::exchange(m_state.passed[face], m_state.passed[face] + count);
    for (auto number = qint64(before) + 1; double(number) <= before + count; ++number) {
        const double travel = (before + count - double(number)) / count * speed * dt;
        for (int attempt = 0; attempt < kTries; ++attempt) {
            const glm::dvec2 across =
                cell * glm::mix(low, high, glm::fract(double(number + attempt * 7919LL) * kStride));
            const glm::dvec3 place(isFar ? m_setup.extent().x - travel : travel, across);
            const auto holdsIt = [&](const Shape& solid) { return signedDistance(solid, place) < 0; };
            if (m_faces[face].share > 0.99 || attempt == kTries - 1 ||
                std::ranges::none_of(solids, holdsIt)) {
                particles.push_back({place, {isFar ? -speed : speed, 0, 0}});
                break;
            }
        }
    }
}

} // namespace meniscus::tank
