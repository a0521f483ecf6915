#include "core/model/run_length.h"

#include "core/error.h"
#include "core/text.h"

#include <cmath>
#include <limits>

namespace meniscus {

qint64 RunLength::stepCount(double stepSeconds) const
{
    if (steps)
        return *steps;
    // 0.07 / 0.01 comes out a hair above 7, which must not cost an eighth step.
    const double count = std::ceil(seconds / stepSeconds - 1e-9);
    if (count > kMaxSteps)
        throw badInput(QString("--seconds: %1 takes more than the limit of %2 steps. Ask for a shorter run.")
                           .arg(exactNumber(seconds), groupedNumber(kMaxSteps)));
    return qint64(count);
}

double secondsAfter(qint64 steps, double stepSeconds)
{
    return roundedToDigits(double(steps) * stepSeconds, std::numeric_limits<double>::digits10);
}

} // namespace meniscus
