// Sends commands to the device in instalments, past QRhi, so that it works while the rest are recorded.
#pragma once

#include "gpu/device/buffer.h"

#include <map>

namespace meniscus::gpu {

class Device;

/// What it sends is recorded by the device's VulkanCommands, between begin() and finish().
class VulkanStream
{
public:
    explicit VulkanStream(Device& device);
    ~VulkanStream();
    Q_DISABLE_COPY_MOVE(VulkanStream)

    void begin();
    bool isOpen() const;

    /// Writes the start of each buffer.
    void upload(const std::map<Buffer, QByteArray>& contents);
    /// finish() fills `into` with the start of the buffer, as the last command leaves it.
    void read(const Buffer& buffer, qint64 bytes, QByteArray& into);

    /// Sends what has been recorded so far.
    void send();
    /// Sends the rest, and waits for all of it. Returns false if the device is lost.
    bool finish();
    /// Drops what has not been sent, and waits for what has.
    void abandon();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace meniscus::gpu
