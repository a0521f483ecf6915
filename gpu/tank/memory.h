// Hands out a tank's buffers. Without a device it only notes their sizes, which tells what a tank would need.
#pragma once

#include "gpu/device/device.h"

namespace meniscus::tank {

/// Of a float or a uint.
constexpr qint64 kWord = 4;

class Memory
{
public:
    Memory() = default;
    explicit Memory(gpu::Device& device) : m_device(&device) {}

    /// It starts with zeros.
    gpu::Buffer take(qint64 bytes)
    {
        m_sizes.push_back(bytes);
        return m_device ? m_device->cleared(bytes) : gpu::Buffer();
    }

    const std::vector<qint64>& sizes() const { return m_sizes; }

private:
    gpu::Device* m_device = nullptr;
    std::vector<qint64> m_sizes;
};

} // namespace meniscus::tank
