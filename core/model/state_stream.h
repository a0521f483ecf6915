// The bytes of saved states and checkpoints, read without trusting them.
#pragma once

#include <QDataStream>

#include <functional>

namespace meniscus {

/// Encodes as the stored formats do, whatever the version of Qt.
class StateStream : public QDataStream
{
public:
    /// Reads.
    explicit StateStream(const QByteArray& bytes);
    /// Appends.
    explicit StateStream(QByteArray* bytes);

    /// Throws unless everything was read, and was sound. `owner` is such as "the tank".
    void requireWhole(const char* owner) const;
};

/// Marks the stream as damaged unless `isSound`. Returns whether all of it has been sound so far.
bool expect(QDataStream& stream, bool isSound);

/// Whether a run could have reached this number. What is computed from such numbers doesn't overflow.
bool isPlausible(double number);

/// Calls `readOne` as often as the stream says, or until it ends. Qt's own would reserve any count at once.
void readEach(QDataStream& stream, const std::function<void()>& readOne);

} // namespace meniscus
