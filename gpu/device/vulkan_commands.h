// Records native commands, each of which runs after all that came before it.
#pragma once

#include <QtGlobal>

#include <memory>
#include <span>
#include <vector>

class QRhi;
class QRhiBuffer;
class QRhiCommandBuffer;
struct VkBuffer_T;
struct VkCommandBuffer_T;

namespace meniscus::gpu {

class VulkanCommands
{
public:
    static constexpr int kMaxTimestamps = 128;

    struct Copy
    {
        VkBuffer_T* from = nullptr;
        VkBuffer_T* to = nullptr;
        quint64 fromOffset = 0;
        quint64 toOffset = 0;
        quint64 bytes = 0;
    };

    explicit VulkanCommands(QRhi& rhi);
    ~VulkanCommands();
    Q_DISABLE_COPY_MOVE(VulkanCommands)

    /// Commands between these two go into QRhi's frame. They must stand outside its passes.
    void borrow(QRhiCommandBuffer& commands);
    void giveBack(QRhiCommandBuffer& commands);
    /// Further commands go here.
    void continueIn(VkCommandBuffer_T* commands);

    /// Where to record one dispatch. Unless it `waits`, it runs together with one that has just been
    /// recorded.
    VkCommandBuffer_T* forDispatch(bool waits);
    void fill(QRhiBuffer& buffer, quint32 word);
    void copy(QRhiBuffer& from, QRhiBuffer& to);
    /// These run together.
    void copy(std::span<const Copy> copies);
    /// Lets the CPU, and any command that follows, read all that has been written.
    void publish();

    /// Writes timestamp `index` once all earlier commands are done. Index 0 forgets the earlier ones.
    void markBoundary(int index);
    /// Milliseconds from each of the first `count` timestamps to the next. Their frame must have finished.
    std::vector<double> intervalsMs(int count) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace meniscus::gpu
