// A copy of a state, on its way to a file.
#pragma once

#include <QString>

#include <functional>

namespace meniscus {

struct Capture
{
    /// The memory that it holds until it is written.
    qint64 bytes = 0;
    /// It runs on another thread, and so owns all that it reads. The file appears whole, or not at all.
    /// `seconds` is the state's simulated time.
    std::function<void(const QString& path, double seconds)> write;
};

} // namespace meniscus
