// A reader of files, as the fuzzer drives it.
#pragma once

#include <QByteArrayList>

namespace meniscus::fuzz {

struct Reader
{
    /// May refuse its input with an Error. Any other exception is a finding.
    void (*read)(const QByteArray& input);
    /// Small inputs that it accepts, for the fuzzer to start from.
    QByteArrayList (*seeds)();
};

Reader presetReader();
Reader stlReader();
Reader objReader();
Reader csvReader();
Reader checkpointReader();

/// For what must be true of any input that was accepted.
inline void require(bool holds, const char* claim)
{
    if (!holds)
        qFatal("It does not hold that %s.", claim);
}

} // namespace meniscus::fuzz
