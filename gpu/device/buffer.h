// A buffer on the device.
#pragma once

#include <QByteArray>
#include <QMap>

#include <memory>
#include <span>

class QRhiBuffer;

namespace meniscus::gpu {

/// Copies share one buffer, which lives as long as any kernel that is bound to it.
using Buffer = std::shared_ptr<QRhiBuffer>;

/// Buffers by the names that shaders give them.
using Bindings = QMap<QByteArray, Buffer>;

/// A buffer where a shader declares it.
struct BufferSlot
{
    int binding = 0;
    bool isUniform = false;
    Buffer buffer;
};

/// `bindings` with some added or replaced.
inline Bindings with(Bindings bindings, const Bindings& others)
{
    bindings.insert(others);
    return bindings;
}

template <typename T>
QByteArray bytesOf(const T& value)
{
    static_assert(std::is_trivially_copyable_v<T>);
    return {reinterpret_cast<const char*>(&value), sizeof(T)};
}

template <typename T>
QByteArray bytesOfAll(const std::vector<T>& values)
{
    return {reinterpret_cast<const char*>(values.data()), qsizetype(values.size() * sizeof(T))};
}

/// Valid while `bytes` is.
template <typename T>
std::span<const T> viewAs(const QByteArray& bytes)
{
    return {reinterpret_cast<const T*>(bytes.constData()), bytes.size() / sizeof(T)};
}

} // namespace meniscus::gpu
