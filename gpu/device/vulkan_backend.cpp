#include "gpu/device/vulkan_backend.h"

#include <QVulkanFunctions>
#include <rhi/qrhi.h>

#include <algorithm>
#include <cstring>

namespace meniscus::gpu {
namespace {

template <typename Record>
void recordNative(QRhiCommandBuffer& commands, const Record& record)
{
    commands.beginExternal();
    record(static_cast<const QRhiVulkanCommandBufferNativeHandles*>(commands.nativeHandles())->commandBuffer);
    commands.endExternal();
}

VkBuffer handleOf(QRhiBuffer& buffer)
{
    return *static_cast<const VkBuffer*>(buffer.nativeBuffer().objects[0]);
}

} // namespace

struct VulkanBackend::Native
{
    QRhiVulkanNativeHandles handles;
    QVulkanFunctions* instance = nullptr;
    QVulkanDeviceFunctions* device = nullptr;
    VkPhysicalDeviceProperties properties{};
    VkQueryPool timestamps = VK_NULL_HANDLE;
    quint64 timestampMask = 0;

    void barrier(VkCommandBuffer commands) const
    {
        VkMemoryBarrier all{};
        all.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER;
        all.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
        all.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
        device->vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                     VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &all, 0, nullptr, 0, nullptr);
    }

    bool reportsBudget() const
    {
        uint32_t count = 0;
        instance->vkEnumerateDeviceExtensionProperties(handles.physDev, nullptr, &count, nullptr);
        std::vector<VkExtensionProperties> extensions(count);
        instance->vkEnumerateDeviceExtensionProperties(handles.physDev, nullptr, &count, extensions.data());
        return std::ranges::any_of(extensions, [](const VkExtensionProperties& extension) {
            return std::strcmp(extension.extensionName, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME) == 0;
        });
    }

    uint32_t timestampBits() const
    {
        uint32_t count = handles.gfxQueueFamilyIdx + 1;
        std::vector<VkQueueFamilyProperties> families(count);
        instance->vkGetPhysicalDeviceQueueFamilyProperties(handles.physDev, &count, families.data());
        return families.back().timestampValidBits;
    }
};

VulkanBackend::VulkanBackend(QRhi& rhi) : m_native(std::make_unique<Native>())
{
    Native& vk = *m_native;
    vk.handles = *static_cast<const QRhiVulkanNativeHandles*>(rhi.nativeHandles());
    vk.instance = vk.handles.inst->functions();
    vk.device = vk.handles.inst->deviceFunctions(vk.handles.dev);
    vk.instance->vkGetPhysicalDeviceProperties(vk.handles.physDev, &vk.properties);

    if (const uint32_t bits = vk.timestampBits(); bits > 0) {
        vk.timestampMask = ~quint64(0) >> (64 - bits);
        VkQueryPoolCreateInfo pool{};
        pool.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO;
        pool.queryType = VK_QUERY_TYPE_TIMESTAMP;
        pool.queryCount = kMaxTimestamps;
        vk.device->vkCreateQueryPool(vk.handles.dev, &pool, nullptr, &vk.timestamps);
    }
}

VulkanBackend::~VulkanBackend()
{
    m_native->device->vkDestroyQueryPool(m_native->handles.dev, m_native->timestamps, nullptr);
}

Limits VulkanBackend::limits() const
{
    const VkPhysicalDeviceLimits& limits = m_native->properties.limits;
    return {.bufferBytes = limits.maxStorageBufferRange,
            .sharedBytes = limits.maxComputeSharedMemorySize,
            .groupSize = std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]),
            .groupsAlongAxis = limits.maxComputeWorkGroupCount[0]};
}

qint64 VulkanBackend::memoryBudget() const
{
    const Native& vk = *m_native;
    VkPhysicalDeviceMemoryBudgetPropertiesEXT budget{};
    budget.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT;
    VkPhysicalDeviceMemoryProperties2 memory{};
    memory.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2;
    memory.pNext = vk.reportsBudget() ? &budget : nullptr;
    vk.instance->vkGetPhysicalDeviceMemoryProperties2(vk.handles.physDev, &memory);

    VkDeviceSize most = 0;
    for (uint32_t i = 0; i < memory.memoryProperties.memoryHeapCount; ++i) {
        const VkMemoryHeap& heap = memory.memoryProperties.memoryHeaps[i];
        if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            most = std::max(most, memory.pNext ? budget.heapBudget[i] : heap.size);
    }
    return qint64(most);
}

void VulkanBackend::checkForLoss()
{
    if (m_native->device->vkQueueWaitIdle(m_native->handles.gfxQueue) == VK_ERROR_DEVICE_LOST)
        m_isLost = true;
}

void VulkanBackend::markBoundary(QRhiCommandBuffer& commands, int index)
{
    const Native& vk = *m_native;
    recordNative(commands, [&](VkCommandBuffer native) {
        // When two passes or frames in a row bind a buffer with the same write access, Qt puts no barrier
        // between them. Neither software Vulkan nor the validation layer notices, but a real card races.
        vk.barrier(native);
        if (vk.timestamps == VK_NULL_HANDLE)
            return;
        if (index == 0)
            vk.device->vkCmdResetQueryPool(native, vk.timestamps, 0, kMaxTimestamps);
        vk.device->vkCmdWriteTimestamp(native, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, vk.timestamps, index);
    });
}

std::vector<double> VulkanBackend::intervalsMs(int count) const
{
    const Native& vk = *m_native;
    std::vector<quint64> ticks(count);
    if (vk.timestamps != VK_NULL_HANDLE)
        vk.device->vkGetQueryPoolResults(vk.handles.dev, vk.timestamps, 0, count,
                                         ticks.size() * sizeof(quint64), ticks.data(), sizeof(quint64),
                                         VK_QUERY_RESULT_64_BIT);
    std::vector<double> intervals;
    for (int i = 1; i < count; ++i)
        intervals.push_back(double((ticks[i] - ticks[i - 1]) & vk.timestampMask) *
                            vk.properties.limits.timestampPeriod / 1e6);
    return intervals;
}

void VulkanBackend::fill(QRhiCommandBuffer& commands, QRhiBuffer& buffer, quint32 word)
{
    recordNative(commands, [&](VkCommandBuffer native) {
        m_native->barrier(native);
        m_native->device->vkCmdFillBuffer(native, handleOf(buffer), 0, VK_WHOLE_SIZE, word);
        m_native->barrier(native);
    });
}

void VulkanBackend::copy(QRhiCommandBuffer& commands, QRhiBuffer& from, QRhiBuffer& to)
{
    recordNative(commands, [&](VkCommandBuffer native) {
        const VkBufferCopy region{0, 0, std::min(from.size(), to.size())};
        m_native->barrier(native);
        m_native->device->vkCmdCopyBuffer(native, handleOf(from), handleOf(to), 1, &region);
        m_native->barrier(native);
    });
}

} // namespace meniscus::gpu
