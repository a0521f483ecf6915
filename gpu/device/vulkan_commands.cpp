#include "gpu/device/vulkan_commands.h"

#include "gpu/device/vulkan_handles.h"

#include <array>

namespace meniscus::gpu {

struct VulkanCommands::State : VulkanHandles
{
    using VulkanHandles::VulkanHandles;

    VkQueryPool timestamps = VK_NULL_HANDLE;
    quint64 timestampMask = 0;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    bool followsDispatch = false;

    void barrier(VkPipelineStageFlags before, VkAccessFlags written, VkPipelineStageFlags after,
                 VkAccessFlags used) const
    {
        auto memory = blank<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
        memory.srcAccessMask = written;
        memory.dstAccessMask = used;
        vk->vkCmdPipelineBarrier(commands, before, after, 0, 1, &memory, 0, nullptr, 0, nullptr);
    }

    void fullBarrier(VkPipelineStageFlags alsoBefore = 0)
    {
        barrier(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT,
                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | alsoBefore,
                VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
        followsDispatch = false;
    }

    uint32_t timestampBits() const
    {
        uint32_t count = gfxQueueFamilyIdx + 1;
        std::vector<VkQueueFamilyProperties> families(count);
        instance->vkGetPhysicalDeviceQueueFamilyProperties(physDev, &count, families.data());
        return families.back().timestampValidBits;
    }
};

VulkanCommands::VulkanCommands(QRhi& rhi) : m_state(std::make_unique<State>(rhi))
{
    State& state = *m_state;
    if (const uint32_t bits = state.timestampBits(); bits > 0) {
        state.timestampMask = ~quint64(0) >> (64 - bits);
        auto pool = blank<VkQueryPoolCreateInfo>(VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO);
        pool.queryType = VK_QUERY_TYPE_TIMESTAMP;
        pool.queryCount = kMaxTimestamps;
        state.vk->vkCreateQueryPool(state.dev, &pool, nullptr, &state.timestamps);
    }
}

VulkanCommands::~VulkanCommands()
{
    m_state->vk->vkDestroyQueryPool(m_state->dev, m_state->timestamps, nullptr);
}

void VulkanCommands::borrow(QRhiCommandBuffer& commands)
{
    commands.beginExternal();
    continueIn(
        static_cast<const QRhiVulkanCommandBufferNativeHandles*>(commands.nativeHandles())->commandBuffer);
}

void VulkanCommands::giveBack(QRhiCommandBuffer& commands)
{
    // QRhi knows nothing of our writes. And when two of its own passes or frames in a row bind a buffer with
    // the same write access, it puts no barrier between them. Neither software Vulkan nor the validation
    // layer notices that, but a real card races.
    m_state->fullBarrier();
    commands.endExternal();
}

void VulkanCommands::continueIn(VkCommandBuffer commands)
{
    m_state->commands = commands;
    m_state->followsDispatch = false;
}

VkCommandBuffer VulkanCommands::forDispatch(bool waits)
{
    State& state = *m_state;
    if (!state.followsDispatch)
        state.fullBarrier();
    else if (waits)
        state.barrier(VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
                      VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                      VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
    state.followsDispatch = true;
    return state.commands;
}

void VulkanCommands::fill(QRhiBuffer& buffer, quint32 word)
{
    m_state->fullBarrier();
    m_state->vk->vkCmdFillBuffer(m_state->commands, handleOf(buffer), 0, VK_WHOLE_SIZE, word);
}

void VulkanCommands::copy(QRhiBuffer& from, QRhiBuffer& to)
{
    copy(std::array{Copy{handleOf(from), handleOf(to), 0, 0, std::min(from.size(), to.size())}});
}

void VulkanCommands::copy(std::span<const Copy> copies)
{
    if (!copies.empty())
        m_state->fullBarrier();
    for (const Copy& each : copies) {
        const VkBufferCopy region{each.fromOffset, each.toOffset, each.bytes};
        m_state->vk->vkCmdCopyBuffer(m_state->commands, each.from, each.to, 1, &region);
    }
}

void VulkanCommands::publish()
{
    m_state->fullBarrier(VK_PIPELINE_STAGE_HOST_BIT);
}

void VulkanCommands::markBoundary(int index)
{
    const State& state = *m_state;
    if (state.timestamps == VK_NULL_HANDLE)
        return;
    if (index == 0)
        state.vk->vkCmdResetQueryPool(state.commands, state.timestamps, 0, kMaxTimestamps);
    state.vk->vkCmdWriteTimestamp(state.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, state.timestamps,
                                  index);
}

std::vector<double> VulkanCommands::intervalsMs(int count) const
{
    const State& state = *m_state;
    std::vector<quint64> ticks(count);
    if (state.timestamps != VK_NULL_HANDLE)
        state.vk->vkGetQueryPoolResults(state.dev, state.timestamps, 0, count, ticks.size() * sizeof(quint64),
                                        ticks.data(), sizeof(quint64), VK_QUERY_RESULT_64_BIT);
    std::vector<double> intervals;
    for (int i = 1; i < count; ++i)
        intervals.push_back(double((ticks[i] - ticks[i - 1]) & state.timestampMask) *
                            state.properties.limits.timestampPeriod / 1e6);
    return intervals;
}

} // namespace meniscus::gpu
