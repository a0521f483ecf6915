#include "gpu/device/vulkan_backend.h"

#include "gpu/device/vulkan_handles.h"

#include <algorithm>
#include <cstring>

namespace meniscus::gpu {
namespace {

bool reportsBudget(const VulkanHandles& handles)
{
    uint32_t count = 0;
    handles.instance->vkEnumerateDeviceExtensionProperties(handles.physDev, nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> extensions(count);
    handles.instance->vkEnumerateDeviceExtensionProperties(handles.physDev, nullptr, &count,
                                                           extensions.data());
    return std::ranges::any_of(extensions, [](const VkExtensionProperties& extension) {
        return std::strcmp(extension.extensionName, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME) == 0;
    });
}

} // namespace

VulkanBackend::VulkanBackend(QRhi& rhi) : m_handles(std::make_unique<VulkanHandles>(rhi)) {}

VulkanBackend::~VulkanBackend() = default;

Limits VulkanBackend::limits() const
{
    const VkPhysicalDeviceLimits& limits = m_handles->properties.limits;
    return {.bufferBytes = limits.maxStorageBufferRange,
            .sharedBytes = limits.maxComputeSharedMemorySize,
            .groupSize = std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]),
            .groupsAlongAxis = limits.maxComputeWorkGroupCount[0]};
}

qint64 VulkanBackend::memoryBudget() const
{
    auto budget = blank<VkPhysicalDeviceMemoryBudgetPropertiesEXT>(
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT);
    auto memory =
        blank<VkPhysicalDeviceMemoryProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2);
    memory.pNext = reportsBudget(*m_handles) ? &budget : nullptr;
    m_handles->instance->vkGetPhysicalDeviceMemoryProperties2(m_handles->physDev, &memory);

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
    if (m_handles->vk->vkQueueWaitIdle(m_handles->gfxQueue) == VK_ERROR_DEVICE_LOST)
        m_isLost = true;
}

} // namespace meniscus::gpu
