// The surface and its potential follow Zakharov's equations, to third order in the waves' height (Craig and
// Sulem 1993). They are taken in the frame of the paddle at the still level, where a piston is a wall and its
// acceleration a force. A flap is a piston with a sink below. The flume is mirrored there, and ends in a
// beach.
#include "core/tank/waves/rehearsal.h"

#include "core/angles.h"
#include "core/signals/fourier.h"

#include <glm/common.hpp>

#include <bit>
#include <valarray>

namespace meniscus::tank {
namespace {

using Row = std::valarray<double>;

/// In wavelengths from the gauge.
constexpr double kBeachFrom = 1, kBeachTo = 4;

/// Hartley's transform of two rows at once: the sum of cosines for an even row, and of sines for an odd one.
std::pair<Row, Row> sumsOfWaves(const Row& first, const Row& second)
{
    const size_t count = first.size();
    std::vector<Phasor> values(count);
    for (size_t i = 0; i < count; ++i)
        values[i] = {first[i], second[i]};
    fourierTransform(values);
    std::pair sums{Row(count), Row(count)};
    for (size_t i = 0; i < count; ++i) {
        const Phasor mirrored = values[(count - i) & (count - 1)];
        const Phasor even = (values[i] + mirrored) / 2.0, odd = (values[i] - mirrored) / 2.0;
        sums.first[i] = even.real() - odd.imag();
        sums.second[i] = even.imag() + odd.real();
    }
    return sums;
}

/// By wave number.
struct Surface
{
    Row height, potential;

    Surface after(double seconds, const Surface& rate) const
    {
        return {height + seconds * rate.height, potential + seconds * rate.potential};
    }
};

class PotentialFlume
{
public:
    explicit PotentialFlume(const Rehearsal& plan);

    Surface still() const { return {Row(m_k.size()), Row(m_k.size())}; }
    Surface rateOf(const Surface& surface, double speed, double acceleration) const;
    double heightAt(const Surface& surface, double x) const
    {
        return (surface.height * std::cos(x * m_k)).sum();
    }

private:
    std::pair<Row, Row> wavesIn(const Row& first, const Row& second) const
    {
        const auto [ofFirst, ofSecond] = sumsOfWaves(first, second);
        return {m_kept * ofFirst, m_kept * ofSecond};
    }

    double m_gravity;
    /// By wave number. `m_lift` takes a potential to the speed at which the surface rises.
    Row m_k, m_inverseK, m_lift, m_kept, m_fading, m_sink;
    /// By place. The frame's motion fades out over the beach.
    Row m_beach, m_frame;
};

PotentialFlume::PotentialFlume(const Rehearsal& plan) : m_gravity(plan.site.water.gravity)
{
    const StillWater& water = plan.site.water;
    const double omega = kFullTurn / plan.period, length = kFullTurn / water.waveNumber(omega),
                 h = water.depth;
    // With shorter waves the series diverges in a steep trough. Products of three waves fold back into the
    // upper half of the wave numbers alone, so that half is left out.
    const double topK = 8 * kFullTurn / length;
    const double spacing = kFullTurn / (4 * topK);
    const size_t count = std::bit_ceil(size_t(2 * (plan.distance + kBeachTo * length) / spacing));
    const auto points = double(count);
    for (Row* row : {&m_k, &m_inverseK, &m_lift, &m_kept, &m_fading, &m_sink, &m_beach, &m_frame})
        row->resize(count);
    for (size_t i = 0; i < count; ++i) {
        const double index = i < count / 2 ? double(i) : double(i) - points;
        m_k[i] = kFullTurn * index / (points * spacing);
        m_inverseK[i] = i > 0 ? 1 / m_k[i] : 0;
        const double k = std::max(std::abs(m_k[i]), 1e-4 / h);
        m_kept[i] = k < topK ? 1 / points : 0;
        m_fading[i] = omega * std::pow(std::min(k / topK, 1.0), 32);
        m_lift[i] = k * std::tanh(k * h);
        if (const std::optional<double> hinge = plan.site.hinge) {
            const double foot = std::max(*hinge, 0.0);
            const double decay =
                (std::exp(k * (foot - h)) + std::exp(-k * (foot + h))) / (1 + std::exp(-2 * k * h));
            m_sink[i] = 2 * (1 - decay) / (k * k * (h - *hinge) * spacing) * m_kept[i];
        }
        const double onBeach =
            glm::smoothstep(kBeachFrom, kBeachTo, (std::abs(index) * spacing - plan.distance) / length);
        m_beach[i] = omega * onBeach;
        m_frame[i] = glm::sign(index) * (1 - onBeach);
    }
}

Surface PotentialFlume::rateOf(const Surface& surface, double speed, double acceleration) const
{
    const Row rise = m_lift * surface.potential - speed * m_sink;
    const auto [height, along] = sumsOfWaves(surface.height, -m_k * surface.potential);
    const auto [up, spread] = sumsOfWaves(rise, m_k * m_k * surface.potential);
    const auto [lifted, carried] = wavesIn(height * up, height * along);
    const Row echo = sumsOfWaves(m_lift * lifted, rise).first, stretch = height * spread;
    const auto [shifted, bent] = wavesIn(height * (up - echo + stretch / 2.0), height * height * up);
    const auto [pressure, drag] = wavesIn((up * up - along * along) / 2.0 + up * (stretch - echo),
                                          m_beach * (along + speed * m_frame) + acceleration * m_frame);
    return {.height =
                rise - m_lift * shifted - m_k * (carried + m_k * bent / 2.0) - m_fading * surface.height,
            .potential =
                pressure + m_inverseK * drag - m_gravity * surface.height - m_fading * surface.potential};
}

} // namespace

std::vector<double> Rehearsal::run(int steps, const std::function<double(double)>& strokeAt) const
{
    const PotentialFlume flume(*this);
    const double dt = period / kStepsInPeriod, nudge = dt / 10;
    const auto rateAt = [&](double seconds, const Surface& surface) {
        const double before = strokeAt(seconds - nudge), after = strokeAt(seconds + nudge);
        return flume.rateOf(surface, (after - before) / (2 * nudge),
                            (after + before - 2 * strokeAt(seconds)) / (nudge * nudge));
    };
    Surface now = flume.still();
    std::vector<double> heights;
    for (int step = 0; step < steps; ++step) {
        const double seconds = step * dt;
        heights.push_back(flume.heightAt(now, distance - strokeAt(seconds)));
        if (!(std::abs(heights.back()) < site.water.depth))
            return {};
        const Surface a = rateAt(seconds, now), b = rateAt(seconds + dt / 2, now.after(dt / 2, a));
        const Surface c = rateAt(seconds + dt / 2, now.after(dt / 2, b)),
                      d = rateAt(seconds + dt, now.after(dt, c));
        now = now.after(dt / 6, a).after(dt / 3, b).after(dt / 3, c).after(dt / 6, d);
    }
    return heights;
}

} // namespace meniscus::tank
