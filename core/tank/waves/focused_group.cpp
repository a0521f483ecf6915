#include "core/tank/waves/focused_group.h"

#include "core/angles.h"
#include "core/tank/waves/harmonics.h"
#include "core/tank/waves/rehearsal.h"

#include <future>

namespace meniscus::tank {
namespace {

/// What is done to the group of linear theory.
struct Correction
{
    double scale = 1;
    double turn = 0;  ///< radians, of every wave
    double delay = 0; ///< s

    /// What the height does to the waves' speed grows as its square.
    Correction scaledBy(double factor) const
    {
        return {scale * factor, turn * factor * factor, delay * factor * factor};
    }
};

/// The waves that a group is made of, and when the paddle sends them.
class Parts
{
public:
    struct Part
    {
        double omega, share;
    };

    explicit Parts(const FocusedGroup& group);

    const std::vector<Part>& list() const { return m_parts; }
    double meanOmega() const { return m_meanOmega; }
    double start() const { return m_start; }
    double end() const { return m_end; }
    std::vector<Harmonic> harmonics(const Correction& correction) const;
    std::function<double(double)> envelope() const;

private:
    FocusedGroup m_group;
    std::vector<Part> m_parts;
    double m_start, m_end, m_meanOmega = 0;
};

Parts::Parts(const FocusedGroup& group) : m_group(group)
{
    constexpr double kMarginPeriods = 5;
    constexpr int kMostParts = 1000;
    const double period = group.period, peak = kFullTurn / period, highest = highestShare(period, group.site);
    const auto departure = [&](double share) {
        return group.seconds - group.distance / group.site.water.groupSpeed(share * peak);
    };
    m_start = std::max(departure(highest) - kMarginPeriods * period, 0.0);
    m_end = departure(kLowestShare) + kMarginPeriods * period;
    const int count = std::min(int(2 * (highest - kLowestShare) * (m_end - m_start) / period), kMostParts);
    double sum = 0;
    for (int i = 0; i <= count; ++i) {
        // The others make up for the short waves that could no longer get there in time.
        const double share = std::lerp(kLowestShare, highest, double(i) / count);
        m_parts.push_back({share * peak, jonswapAt(share, group.gamma) *
                                             easedRise(departure(share) / (kRisePeriods * period))});
        sum += m_parts.back().share;
    }
    for (Part& part : m_parts) {
        part.share /= sum;
        m_meanOmega += part.share * part.omega;
    }
}

std::vector<Harmonic> Parts::harmonics(const Correction& correction) const
{
    std::vector<Harmonic> harmonics;
    harmonics.reserve(m_parts.size());
    for (const auto& [omega, share] : m_parts) {
        const double phase = m_group.site.water.waveNumber(omega) * m_group.distance + correction.turn -
                             omega * (m_group.seconds + correction.delay);
        harmonics.push_back(
            harmonicOf(m_group.site, omega, std::polar(correction.scale * share * m_group.crest, phase)));
    }
    return harmonics;
}

std::function<double(double)> Parts::envelope() const
{
    return [start = m_start, end = m_end, period = m_group.period](double now) {
        return easedRise((now - start) / period) * easedRise((end - now) / (kRisePeriods * period));
    };
}

/// What came to the focus.
struct Arrival
{
    double crest, seconds;
    /// Would line its waves up at that crest.
    double turn, delay;
};

std::optional<Arrival> arrivalOf(const FocusedGroup& group, const Parts& parts, const Correction& correction)
{
    constexpr int kTailPeriods = 2, kSteps = Rehearsal::kStepsInPeriod;
    const double dt = group.period / kSteps, start = parts.start();
    const auto stroke = signalOf(parts.harmonics(correction), parts.envelope()).stroke;
    const int due = int(std::lround((group.seconds - start) / dt)), steps = due + kTailPeriods * kSteps;
    const Rehearsal rehearsal{group.site, group.period, group.distance};
    const std::vector<double> heights = rehearsal.run(steps, [&](double t) { return stroke(start + t); });
    if (heights.empty())
        return {};
    const auto top = std::max_element(heights.begin() + due - kSteps / 2, heights.begin() + due + kSteps / 2);
    const double slope = (top[1] - top[-1]) / 2, bend = top[1] - 2 * top[0] + top[-1];
    const double aside = bend < 0 ? std::clamp(-slope / bend, -0.5, 0.5) : 0;
    const double at = double(top - heights.begin()) + aside;

    // A straight line through the waves' phases, each weighted by its energy.
    double weights = 0, offsets = 0, squares = 0, phases = 0, products = 0;
    for (const auto& [omega, share] : parts.list()) {
        Phasor sum;
        for (int i = 0; i < steps; ++i)
            sum +=
                heights[i] * easedRise(double(steps - i) / kSteps) * std::polar(1.0, omega * (at - i) * dt);
        const double weight = share * share;
        weights += weight;
        offsets += weight * omega;
        squares += weight * omega * omega;
        phases += weight * std::arg(sum);
        products += weight * omega * std::arg(sum);
    }
    const double lead = (weights * products - offsets * phases) / (weights * squares - offsets * offsets);
    return Arrival{.crest = top[0] + slope * aside / 2,
                   .seconds = start + at * dt,
                   .turn = (lead * offsets - phases) / weights,
                   .delay = lead};
}

/// As in a real basin (Chaplin 1996), the group is run, measured at its focus and corrected, a few times. One
/// that breaks keeps what was learnt from the last that didn't.
Correction correctionOf(FocusedGroup group)
{
    constexpr int kMostRounds = 6;
    constexpr double kNearShare = 0.025, kNearTurn = 0.3;
    // Further from its focus a group is so spread out that it travels as its parts do.
    constexpr double kMostWavelengths = 28;
    const double omega = kFullTurn / group.period;
    group.distance =
        std::min(group.distance, kMostWavelengths * kFullTurn / group.site.water.waveNumber(omega));
    group.seconds = std::min(group.seconds, 2 * soonestFocus(group.site, group.period, group.distance));
    const Parts parts(group);
    Correction tried{.scale = 0.7}, best;
    std::pair<double, double> last; // a scale, and the share of the crest that it reached
    for (int round = 0; round < kMostRounds; ++round) {
        const std::optional<Arrival> arrival = arrivalOf(group, parts, tried);
        if (!arrival && round > 0)
            break;
        if (!arrival) {
            tried.scale /= 2;
            continue;
        }
        const double reached = arrival->crest / group.crest;
        // The crest grows as this power of the scale. At first it is that of a sum of parts and their square.
        const bool hasSlope = round > 1 && std::abs(std::log(tried.scale / last.first)) > kNearShare;
        const double power = hasSlope ? std::log(reached / last.second) / std::log(tried.scale / last.first)
                                      : 2 - tried.scale / reached;
        const double factor = std::min(std::pow(reached, -1 / std::clamp(power, 1.0, 3.0)), 1 / tried.scale);
        last = {tried.scale, reached};
        tried.delay += group.seconds - arrival->seconds;
        best = tried.scaledBy(factor);
        if (std::abs(reached - 1) < kNearShare && std::abs(arrival->turn) < kNearTurn)
            break;
        // The first crest, of waves that are out of line, says little of the scale.
        tried = Correction{tried.scale, tried.turn + arrival->turn, tried.delay + arrival->delay}.scaledBy(
            round > 0 ? factor : 1);
    }
    return best;
}

/// Every edit of a running tank plans its waves again, so the last answer is kept.
Correction keptCorrectionOf(const FocusedGroup& group)
{
    thread_local std::optional<std::pair<FocusedGroup, Correction>> last;
    if (!last || last->first != group)
        last.emplace(group, correctionOf(group));
    return last->second;
}

} // namespace

double soonestFocus(const PaddleSite& site, double period, double distance)
{
    // Three quarters of the crest come from below this share of the peak's frequency.
    constexpr double kNeededShare = 1.25;
    return distance / site.water.groupSpeed(kNeededShare * kFullTurn / period) + kRisePeriods * period;
}

PaddleSignal focusedSignal(const FocusedGroup& group)
{
    const Parts parts(group);
    const std::shared_future<PaddleSignal> corrected = std::async(std::launch::deferred, [group, parts] {
        return signalOf(parts.harmonics(group.crest > 0 ? keptCorrectionOf(group) : Correction()),
                        parts.envelope());
    });
    const auto later = [corrected,
                        start = parts.start()](std::function<double(double)> PaddleSignal::* part) {
        return [=](double seconds) { return seconds > start ? (corrected.get().*part)(seconds) : 0; };
    };
    // No correction takes the stroke out of the envelope that it has by linear theory.
    const std::vector<Harmonic> linear = parts.harmonics({});
    double speeds = 0, reach = 0;
    for (size_t i = 0; i < linear.size(); ++i) {
        const double seconds = std::lerp(parts.start(), parts.end(), double(i) / double(linear.size()));
        Phasor stroke;
        for (const Harmonic& harmonic : linear)
            stroke += harmonic.stroke * std::polar(1.0, harmonic.omega * seconds);
        reach = std::max(reach, 1.03 * std::abs(stroke)); // between the samples it goes a little further
        speeds += linear[i].omega * std::abs(linear[i].stroke);
    }
    return {.stroke = later(&PaddleSignal::stroke),
            .surface = later(&PaddleSignal::surface),
            .topSpeed = [speeds](double, double) { return speeds; },
            .omega = parts.meanOmega(),
            .least = -reach,
            .most = reach,
            .crest = group.crest};
}

} // namespace meniscus::tank
