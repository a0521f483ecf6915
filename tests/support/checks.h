// Comparisons that show both numbers when they fail.
#pragma once

#include <QTest>

#include <cmath>

#define COMPARE_WITHIN(actual, expected, tolerance)                                                          \
    do {                                                                                                     \
        const double actualValue = (actual);                                                                 \
        const double expectedValue = (expected);                                                             \
        QVERIFY2(std::abs(actualValue - expectedValue) <= (tolerance),                                       \
                 qPrintable(QString("%1 is not within %2 of %3")                                             \
                                .arg(actualValue, 0, 'g', 9)                                                 \
                                .arg(tolerance)                                                              \
                                .arg(expectedValue, 0, 'g', 9)));                                            \
    } while (false)

/// The tolerance is a share of the expected value.
#define COMPARE_RELATIVE(actual, expected, share)                                                            \
    COMPARE_WITHIN(actual, expected, std::abs(expected) * (share))

/// For a mark that the manual lists as missed. It warns of the miss, and fails if the error grows
/// past `listed`.
#define COMPARE_TO_MISSED_MARK(error, mark, listed)                                                          \
    do {                                                                                                     \
        const double size = std::abs(error);                                                                 \
        if (size > (mark))                                                                                   \
            qWarning("%.3g misses the mark of %g", size, double(mark));                                      \
        QCOMPARE_LE(size, listed);                                                                           \
    } while (false)
