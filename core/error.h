// The one way in which Meniscus reports a failure.
#pragma once

#include <QString>

#include <stdexcept>

namespace meniscus {

/// A message for the user: it names what is wrong, where, and what to do about it.
class Error : public std::runtime_error
{
public:
    enum class Kind { BadInput, RunFailed };

    Error(Kind kind, const QString& message) : std::runtime_error(message.toStdString()), m_kind(kind) {}

    Kind kind() const { return m_kind; }
    QString message() const { return QString::fromUtf8(what()); }

    /// The same error, with the file or the field that it arose in put first.
    Error within(const QString& place) const { return {m_kind, place + ": " + message()}; }

private:
    Kind m_kind;
};

inline Error badInput(const QString& message)
{
    return {Error::Kind::BadInput, message};
}

inline Error runFailed(const QString& message)
{
    return {Error::Kind::RunFailed, message};
}

/// The message for the user, of an Error or of any other exception.
inline QString describe(const std::exception& exception)
{
    if (dynamic_cast<const std::bad_alloc*>(&exception))
        return "This machine is out of memory. Close other programs, or choose a smaller size.";
    return QString::fromUtf8(exception.what());
}

inline bool isBadInput(const std::exception& exception)
{
    const auto* error = dynamic_cast<const Error*>(&exception);
    return error && error->kind() == Error::Kind::BadInput;
}

/// Runs `action`, and names `place` in any error that it throws.
template <typename Action>
auto within(const QString& place, const Action& action)
{
    try {
        return action();
    } catch (const Error& error) {
        throw error.within(place);
    }
}

} // namespace meniscus
