// A smooth curve through the rows of a table.
#pragma once

#include <utility>
#include <vector>

namespace meniscus {

/// It is a cubic spline wherever the rows are smooth. Where they have a corner, as those of a gate that opens
/// and stops do, it doesn't overshoot. Outside its times it holds the first value and the last.
class SmoothCurve
{
public:
    /// Zero at all times.
    SmoothCurve() = default;
    /// The times must rise, and there must be at least one.
    SmoothCurve(std::vector<double> times, std::vector<double> values);

    double at(double time) const;
    /// Just after that time.
    double rateAt(double time) const;
    /// The largest size of the rate between two times.
    double topRate(double from, double to) const;

    /// The least and the largest of the rows.
    std::pair<double, double> range() const { return m_range; }
    /// In Hz, that of the sine with the same ratio of rate to spread. 0 if the value never changes.
    double frequency() const { return m_frequency; }

private:
    /// The value is the sum of these times the powers of the time since the piece's start.
    struct Piece
    {
        double value, rate, square, cube;
    };

    /// That the time lies in, or the nearest. There must be one.
    size_t pieceAt(double time) const;
    double rateIn(size_t piece, double time) const;
    void findFrequency();

    std::vector<double> m_times{0};
    std::vector<double> m_values{0};
    std::vector<Piece> m_pieces;
    std::pair<double, double> m_range{0, 0};
    double m_frequency = 0;
};

} // namespace meniscus
