// A copy of a state, on its way to a file or a script.
#pragma once

#include "core/export/vtk_file.h"

#include <vector>

namespace meniscus {

/// Takes arrays that last as long as the call. Their last index runs fastest.
using ArraySink = std::function<void(const std::vector<qint64>& shape, const std::vector<VtkArray>& arrays)>;

struct Capture
{
    /// The memory that it holds until it is written.
    qint64 bytes = 0;
    /// It runs on another thread, and so owns all that it reads. The file appears whole, or not at all.
    /// `seconds` is the state's simulated time.
    std::function<void(const QString& path, double seconds)> write;
    /// The arrays of that file. Empty if it has none to give.
    std::function<void(const ArraySink&)> handOver{};
};

} // namespace meniscus
