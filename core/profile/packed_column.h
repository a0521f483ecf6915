// A long list of numbers that grows at its end, and is cheap to copy and to skim.
#pragma once

#include <QList>

#include <array>

namespace meniscus {

/// Every number comes back as it was given. Copies share all that they have in common.
class PackedColumn
{
public:
    static constexpr qsizetype kBlockSize = 256;

    qsizetype size() const { return m_blocks.size() * kBlockSize + m_tail.size(); }
    double at(qsizetype index) const;
    void append(double value);
    /// Keeps no more than this many.
    void truncate(qsizetype count);

    /// The rising indices from `first` up to `end` that give the same picture from afar. The blocks at the
    /// two ends give all of theirs, and the others those of their lowest, their highest and their first NaN.
    QList<qsizetype> landmarks(qsizetype first, qsizetype end) const;

private:
    /// Its numbers are floats if that loses nothing, and only one if they are all the same.
    struct Block
    {
        explicit Block(const QList<double>& values);
        double at(qsizetype index) const;

        QList<double> wide;
        QList<float> narrow;
        std::array<quint8, 3> landmarks{}; ///< rising, perhaps with repeats
    };

    QList<Block> m_blocks;
    QList<double> m_tail; ///< less than a block
};

} // namespace meniscus
