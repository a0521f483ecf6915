#include "core/table/smooth_curve.h"
#include "core/angles.h"

#include <algorithm>
#include <cmath>

namespace meniscus {
namespace {

/// The rates at the rows, of the spline whose first and last pieces are parabolas.
std::vector<double> splineRates(const std::vector<double>& spans, const std::vector<double>& secants)
{
    const size_t last = spans.size();
    if (last == 1)
        return {secants[0], secants[0]};
    std::vector<double> upper(last + 1, 1), rates(last + 1, 2 * secants[0]);
    for (size_t i = 1; i < last; ++i) {
        const double pivot = 2 * (spans[i - 1] + spans[i]) - spans[i] * upper[i - 1];
        upper[i] = spans[i - 1] / pivot;
        rates[i] =
            (3 * (spans[i] * secants[i - 1] + spans[i - 1] * secants[i]) - spans[i] * rates[i - 1]) / pivot;
    }
    rates[last] = (2 * secants[last - 1] - rates[last - 1]) / (1 - upper[last - 1]);
    for (size_t i = last; i-- > 0;)
        rates[i] -= upper[i] * rates[i + 1];
    return rates;
}

/// Whether the rows bend one way all round a piece, as they do at the crest of a wave.
bool bendsEvenly(const std::vector<double>& spans, const std::vector<double>& secants, size_t piece)
{
    if (secants.size() < 4)
        return false;
    const size_t first = std::max<size_t>(piece, 2) - 2, end = std::min(piece + 3, secants.size());
    double least = HUGE_VAL, most = -HUGE_VAL;
    for (size_t i = first + 1; i < end; ++i) {
        const double bend = (secants[i] - secants[i - 1]) / (spans[i] + spans[i - 1]);
        least = std::min(least, bend);
        most = std::max(most, bend);
    }
    return most < 0.25 * least || least > 0.25 * most;
}

} // namespace

SmoothCurve::SmoothCurve(std::vector<double> times, std::vector<double> values)
    : m_times(std::move(times)),
      m_values(std::move(values)),
      m_range(std::ranges::min(m_values), std::ranges::max(m_values))
{
    std::vector<double> spans, secants;
    for (size_t i = 1; i < m_times.size(); ++i) {
        spans.push_back(m_times[i] - m_times[i - 1]);
        secants.push_back((m_values[i] - m_values[i - 1]) / spans.back());
    }
    if (spans.empty())
        return;
    std::vector<double> rates = splineRates(spans, secants);
    // Within three times its secant, the rates keep a piece between its rows (Fritsch and Carlson 1980).
    for (size_t i = 0; i < spans.size(); ++i)
        if (!bendsEvenly(spans, secants, i))
            for (const size_t end : {i, i + 1})
                rates[end] =
                    std::clamp(rates[end], std::min(3 * secants[i], 0.0), std::max(3 * secants[i], 0.0));
    for (size_t i = 0; i < spans.size(); ++i)
        m_pieces.push_back({m_values[i], rates[i], (3 * secants[i] - 2 * rates[i] - rates[i + 1]) / spans[i],
                            (rates[i] + rates[i + 1] - 2 * secants[i]) / (spans[i] * spans[i])});
    findFrequency();
}

void SmoothCurve::findFrequency()
{
    double sum = 0, squares = 0, rateSquares = 0;
    for (size_t i = 1; i < m_times.size(); ++i) {
        const double span = m_times[i] - m_times[i - 1];
        const double from = m_values[i - 1] - m_values[0], to = m_values[i] - m_values[0];
        sum += span * (from + to) / 2;
        squares += span * (from * from + from * to + to * to) / 3;
        rateSquares += (to - from) * (to - from) / span;
    }
    const double spread = squares - sum * sum / (m_times.back() - m_times.front());
    m_frequency = spread > 0 ? std::sqrt(rateSquares / spread) / kFullTurn : 0;
}

size_t SmoothCurve::pieceAt(double time) const
{
    return std::upper_bound(m_times.begin() + 1, m_times.end() - 1, time) - m_times.begin() - 1;
}

double SmoothCurve::at(double time) const
{
    if (time <= m_times.front() || time >= m_times.back())
        return time <= m_times.front() ? m_values.front() : m_values.back();
    const size_t i = pieceAt(time);
    const Piece& piece = m_pieces[i];
    const double t = time - m_times[i];
    return piece.value + t * (piece.rate + t * (piece.square + t * piece.cube));
}

double SmoothCurve::rateIn(size_t piece, double time) const
{
    const double t = time - m_times[piece];
    return m_pieces[piece].rate + t * (2 * m_pieces[piece].square + 3 * t * m_pieces[piece].cube);
}

double SmoothCurve::rateAt(double time) const
{
    return time < m_times.front() || time >= m_times.back() ? 0 : rateIn(pieceAt(time), time);
}

double SmoothCurve::topRate(double from, double to) const
{
    if (m_pieces.empty() || to < m_times.front() || from > m_times.back())
        return 0;
    double top = 0;
    for (size_t i = pieceAt(from), last = pieceAt(to); i <= last; ++i) {
        const Piece& piece = m_pieces[i];
        const double start = std::max(from, m_times[i]), end = std::min(to, m_times[i + 1]);
        const double vertex = m_times[i] - (piece.cube == 0 ? 0 : piece.square / (3 * piece.cube));
        for (const double time : {start, end, std::clamp(vertex, start, end)})
            top = std::max(top, std::abs(rateIn(i, time)));
    }
    return top;
}

} // namespace meniscus
