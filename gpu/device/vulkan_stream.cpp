#include "gpu/device/vulkan_stream.h"

#include "core/parallel.h"
#include "gpu/device/device.h"
#include "gpu/device/vulkan_handles.h"

#include <QDeadlineTimer>
#include <algorithm>
#include <list>
#include <thread>

namespace meniscus::gpu {
namespace {

/// Holds a step's parameters and readings many times over.
constexpr qint64 kStagingBytes = 1 << 20;
/// Making a large block takes longer than filling it, so the largest is kept, up to this size.
constexpr qint64 kMostKeptBytes = 128 << 20;
/// A thread that has slept wakes late and with cold caches, which costs a card up to 0.3 ms. So the CPU
/// watches for the end of a frame, unless that takes so long that it hardly matters.
constexpr std::chrono::milliseconds kWatch(30);
constexpr qint64 kLeastBytesForThread = 4 << 20;

/// Memory that both the CPU and the device can reach.
class StagingBlock
{
public:
    StagingBlock(const VulkanHandles& handles, qint64 bytes) : size(bytes), m_handles(handles)
    {
        auto& vk = *handles.vk;
        auto info = blank<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
        info.size = VkDeviceSize(bytes);
        info.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
        if (vk.vkCreateBuffer(handles.dev, &info, nullptr, &buffer) != VK_SUCCESS)
            return;
        VkMemoryRequirements needs{};
        vk.vkGetBufferMemoryRequirements(handles.dev, buffer, &needs);
        auto wanted = blank<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
        wanted.allocationSize = needs.size;
        wanted.memoryTypeIndex = memoryTypeAmong(needs.memoryTypeBits);
        void* mapped = nullptr;
        if (vk.vkAllocateMemory(handles.dev, &wanted, nullptr, &m_memory) == VK_SUCCESS &&
            vk.vkBindBufferMemory(handles.dev, buffer, m_memory, 0) == VK_SUCCESS &&
            vk.vkMapMemory(handles.dev, m_memory, 0, VK_WHOLE_SIZE, 0, &mapped) == VK_SUCCESS)
            start = static_cast<char*>(mapped);
    }

    ~StagingBlock()
    {
        m_handles.vk->vkDestroyBuffer(m_handles.dev, buffer, nullptr);
        m_handles.vk->vkFreeMemory(m_handles.dev, m_memory, nullptr);
    }

    Q_DISABLE_COPY_MOVE(StagingBlock)

    VkBuffer buffer = VK_NULL_HANDLE;
    char* start = nullptr; ///< null if there was no memory
    qint64 size;
    qint64 used = 0;

private:
    /// Vulkan promises a coherent type. The CPU reads a cached one faster.
    uint32_t memoryTypeAmong(uint32_t allowed) const
    {
        VkPhysicalDeviceMemoryProperties memory{};
        m_handles.instance->vkGetPhysicalDeviceMemoryProperties(m_handles.physDev, &memory);
        constexpr VkFlags kCoherent =
            VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        for (const VkFlags flags : {kCoherent | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, kCoherent})
            for (uint32_t type = 0; type < memory.memoryTypeCount; ++type)
                if ((allowed >> type & 1) && (memory.memoryTypes[type].propertyFlags & flags) == flags)
                    return type;
        return 0;
    }

    const VulkanHandles& m_handles;
    VkDeviceMemory m_memory = VK_NULL_HANDLE;
};

struct StagedRoom
{
    VkBuffer buffer;
    quint64 offset;
    std::span<char> bytes;
};

} // namespace

struct VulkanStream::State : VulkanHandles
{
    explicit State(Device& onDevice) : VulkanHandles(onDevice.rhi()), device(onDevice) {}

    Device& device;
    VkCommandPool pool = VK_NULL_HANDLE;
    VkFence finished = VK_NULL_HANDLE;
    std::vector<VkCommandBuffer> instalments;
    std::list<StagingBlock> staging;

    size_t started = 0; ///< instalments of this frame
    bool hasFailed = false;
    std::vector<VulkanCommands::Copy> readCopies;
    std::vector<std::pair<std::span<char>, QByteArray*>> reads;

    void require(VkResult result) const
    {
        if (result != VK_SUCCESS)
            device.failToAllocate();
    }

    void startInstalment()
    {
        if (started == instalments.size()) {
            auto wanted = blank<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
            wanted.commandPool = pool;
            wanted.commandBufferCount = 1;
            VkCommandBuffer made = VK_NULL_HANDLE;
            require(vk->vkAllocateCommandBuffers(dev, &wanted, &made));
            instalments.push_back(made);
        }
        auto once = blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
        once.flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
        require(vk->vkBeginCommandBuffer(instalments[started], &once));
        device.commands().continueIn(instalments[started++]);
    }

    void sendInstalment(VkFence fence)
    {
        auto work = blank<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
        work.commandBufferCount = 1;
        work.pCommandBuffers = &instalments[started - 1];
        require(vk->vkEndCommandBuffer(*work.pCommandBuffers));
        hasFailed = hasFailed || vk->vkQueueSubmit(gfxQueue, 1, &work, fence) != VK_SUCCESS;
    }

    /// False if the device was lost.
    bool waitForEnd() const
    {
        const QDeadlineTimer watch(kWatch);
        while (!device.isSoftware() && !watch.hasExpired() &&
               vk->vkGetFenceStatus(dev, finished) == VK_NOT_READY)
            std::this_thread::yield();
        return vk->vkWaitForFences(dev, 1, &finished, VK_TRUE, UINT64_MAX) == VK_SUCCESS;
    }

    StagedRoom stage(qint64 bytes)
    {
        constexpr qint64 kAlignment = 64;
        if (staging.empty() || staging.back().used + bytes > staging.back().size) {
            if (!staging.emplace_back(*this, std::max(bytes, kStagingBytes)).start) {
                staging.pop_back();
                device.failToAllocate();
            }
        }
        StagingBlock& block = staging.back();
        const qint64 offset = block.used;
        block.used += (bytes + kAlignment - 1) / kAlignment * kAlignment;
        return {block.buffer, quint64(offset), {block.start + offset, size_t(bytes)}};
    }

    void close()
    {
        started = 0;
        hasFailed = false;
        readCopies.clear();
        reads.clear();
        staging.remove_if([](const StagingBlock& block) { return block.size > kMostKeptBytes; });
        staging.sort([](const StagingBlock& a, const StagingBlock& b) { return a.size > b.size; });
        while (staging.size() > 1)
            staging.pop_back();
        for (StagingBlock& block : staging)
            block.used = 0;
    }
};

VulkanStream::VulkanStream(Device& device) : m_state(std::make_unique<State>(device)) {}

VulkanStream::~VulkanStream()
{
    m_state->staging.clear();
    m_state->vk->vkDestroyFence(m_state->dev, m_state->finished, nullptr);
    m_state->vk->vkDestroyCommandPool(m_state->dev, m_state->pool, nullptr);
}

void VulkanStream::begin()
{
    State& state = *m_state;
    auto pool = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool.queueFamilyIndex = state.gfxQueueFamilyIdx;
    const auto fence = blank<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO);
    state.require(state.pool ? state.vk->vkResetCommandPool(state.dev, state.pool, 0)
                             : state.vk->vkCreateCommandPool(state.dev, &pool, nullptr, &state.pool));
    state.require(state.finished ? state.vk->vkResetFences(state.dev, 1, &state.finished)
                                 : state.vk->vkCreateFence(state.dev, &fence, nullptr, &state.finished));
    state.startInstalment();
}

bool VulkanStream::isOpen() const
{
    return m_state->started > 0;
}

void VulkanStream::upload(const std::map<Buffer, QByteArray>& contents)
{
    std::vector<VulkanCommands::Copy> copies;
    for (const auto& [buffer, content] : contents) {
        const StagedRoom room = m_state->stage(content.size());
        std::ranges::copy(content, room.bytes.begin());
        copies.push_back({room.buffer, handleOf(*buffer), room.offset, 0, room.bytes.size()});
    }
    m_state->device.commands().copy(copies);
}

void VulkanStream::read(const Buffer& buffer, qint64 bytes, QByteArray& into)
{
    const StagedRoom room = m_state->stage(bytes);
    m_state->readCopies.push_back({handleOf(*buffer), room.buffer, 0, room.offset, room.bytes.size()});
    m_state->reads.emplace_back(room.bytes, &into);
}

void VulkanStream::send()
{
    m_state->sendInstalment(VK_NULL_HANDLE);
    m_state->startInstalment();
}

bool VulkanStream::finish()
{
    State& state = *m_state;
    state.device.commands().copy(state.readCopies);
    state.device.commands().publish();
    state.sendInstalment(state.finished);
    if (state.hasFailed || !state.waitForEnd()) {
        abandon();
        return false;
    }
    for (const auto& [staged, into] : state.reads) {
        *into = QByteArray(std::ssize(staged), Qt::Uninitialized);
        forRangesInParallel(into->size(), kLeastBytesForThread,
                            [from = staged.data(), to = into->data()](qint64 first, qint64 end) {
                                std::copy(from + first, from + end, to + first);
                            });
    }
    state.close();
    return true;
}

void VulkanStream::abandon()
{
    m_state->device.backend().checkForLoss(); // which waits
    m_state->close();
}

} // namespace meniscus::gpu
