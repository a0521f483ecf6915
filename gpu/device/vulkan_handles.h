// What the classes that call Vulkan share. No header outside them includes this one.
#pragma once

#include <QVulkanFunctions>
#include <rhi/qrhi.h>

#include <vector>

namespace meniscus::gpu {

/// The structures of Vulkan start with their type, and are zero wherever a default will do.
template <typename Structure>
Structure blank(VkStructureType type)
{
    Structure structure{}; // NOLINT(bugprone-invalid-enum-default-initialization): the caller sets those
    structure.sType = type;
    return structure;
}

inline VkBuffer handleOf(QRhiBuffer& buffer)
{
    return *static_cast<const VkBuffer*>(buffer.nativeBuffer().objects[0]);
}

/// The device behind a QRhi, and the functions to call it with.
struct VulkanHandles : QRhiVulkanNativeHandles
{
    explicit VulkanHandles(QRhi& rhi)
        : QRhiVulkanNativeHandles(*static_cast<const QRhiVulkanNativeHandles*>(rhi.nativeHandles()))
    {
        instance->vkGetPhysicalDeviceProperties(physDev, &properties);
    }

    QVulkanFunctions* instance = inst->functions();
    QVulkanDeviceFunctions* vk = inst->deviceFunctions(dev);
    VkPhysicalDeviceProperties properties{};
};

} // namespace meniscus::gpu
