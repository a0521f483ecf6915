// A Vulkan layer that makes a sound device fail as a real one does. tests/faults/faults.h switches it on.
#include <vulkan/vk_layer.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string_view>

namespace {

long long numberIn(const char* variable)
{
    const char* text = std::getenv(variable);
    return text ? std::strtoll(text, nullptr, 10) : -1;
}

struct FaultyDevice
{
    VkDevice handle = VK_NULL_HANDLE;
    PFN_vkGetDeviceProcAddr nextAddress = nullptr;
    bool isLost = false;
};

/// A layer has no object of its own to keep this in.
struct Layer
{
    std::recursive_mutex mutex;
    PFN_vkGetInstanceProcAddr nextAddress = nullptr;
    PFN_vkGetPhysicalDeviceProperties nextDescribe = nullptr;
    std::map<void*, FaultyDevice> devices;
    long long submissions = 0;
    long long allocations = 0;
} layer;

/// A device and its queues start with the same pointer.
FaultyDevice& deviceOf(void* dispatchable)
{
    const std::scoped_lock lock(layer.mutex);
    return layer.devices[*static_cast<void**>(dispatchable)];
}

#define NEXT(device, function)                                                                               \
    reinterpret_cast<PFN_##function>((device).nextAddress((device).handle, #function))

/// The submission that loses the device seems to succeed, but does nothing. Only the wait for it tells. As
/// when a card is reset, every other device goes with it.
VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* work, VkFence fence)
{
    const std::scoped_lock lock(layer.mutex);
    FaultyDevice& device = deviceOf(queue);
    if (device.isLost)
        return VK_ERROR_DEVICE_LOST;
    const char* trigger = std::getenv("FAULT_LOSE_ON_FILE");
    device.isLost =
        ++layer.submissions == numberIn("FAULT_LOSE_AT_SUBMISSION") || (trigger && std::remove(trigger) == 0);
    for (auto& [key, other] : layer.devices)
        other.isLost |= device.isLost;
    return device.isLost ? VK_SUCCESS : NEXT(device, vkQueueSubmit)(queue, count, work, fence);
}

VkResult waitForFences(VkDevice handle, uint32_t count, const VkFence* fences, VkBool32 all, uint64_t timeout)
{
    const FaultyDevice& device = deviceOf(handle);
    return device.isLost ? VK_ERROR_DEVICE_LOST
                         : NEXT(device, vkWaitForFences)(handle, count, fences, all, timeout);
}

VkResult waitForQueue(VkQueue queue)
{
    const FaultyDevice& device = deviceOf(queue);
    const VkResult result = NEXT(device, vkQueueWaitIdle)(queue);
    return device.isLost ? VK_ERROR_DEVICE_LOST : result;
}

VkResult present(VkQueue queue, const VkPresentInfoKHR* info)
{
    if (numberIn("FAULT_CRASH_ON_PRESENT") == 1)
        std::raise(SIGSEGV);
    const FaultyDevice& device = deviceOf(queue);
    return device.isLost ? VK_ERROR_DEVICE_LOST : NEXT(device, vkQueuePresentKHR)(queue, info);
}

VkResult allocate(VkDevice handle, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* callbacks,
                  VkDeviceMemory* memory)
{
    const std::scoped_lock lock(layer.mutex);
    const char* marker = std::getenv("FAULT_NO_MEMORY_WHILE_FILE");
    FILE* marked = marker ? std::fopen(marker, "r") : nullptr;
    if (marked)
        std::fclose(marked);
    if (marked || layer.allocations == numberIn("FAULT_ALLOCATIONS"))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    ++layer.allocations;
    return NEXT(deviceOf(handle), vkAllocateMemory)(handle, info, callbacks, memory);
}

void describe(VkPhysicalDevice card, VkPhysicalDeviceProperties* properties)
{
    layer.nextDescribe(card, properties);
    if (numberIn("FAULT_PASS_AS_CARD") == 1)
        properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

/// The loader's way to the next layer down, which each layer takes off the list.
template <typename Chain>
auto* takeLink(const void* structures, VkStructureType type)
{
    const auto chainAt = [](const void* structure) {
        return const_cast<Chain*>(static_cast<const Chain*>(structure));
    };
    Chain* chain = chainAt(structures);
    while (chain->sType != type || chain->function != VK_LAYER_LINK_INFO)
        chain = chainAt(chain->pNext);
    auto* link = chain->u.pLayerInfo;
    chain->u.pLayerInfo = link->pNext;
    return link;
}

VkResult createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* callbacks,
                        VkInstance* instance)
{
    layer.nextAddress =
        takeLink<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            ->pfnNextGetInstanceProcAddr;
    const auto create =
        reinterpret_cast<PFN_vkCreateInstance>(layer.nextAddress(nullptr, "vkCreateInstance"));
    const VkResult result = create(info, callbacks, instance);
    if (result == VK_SUCCESS)
        layer.nextDescribe = reinterpret_cast<PFN_vkGetPhysicalDeviceProperties>(
            layer.nextAddress(*instance, "vkGetPhysicalDeviceProperties"));
    return result;
}

VkResult createDevice(VkPhysicalDevice card, const VkDeviceCreateInfo* info,
                      const VkAllocationCallbacks* callbacks, VkDevice* handle)
{
    const auto* link =
        takeLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const auto create =
        reinterpret_cast<PFN_vkCreateDevice>(link->pfnNextGetInstanceProcAddr(nullptr, "vkCreateDevice"));
    const VkResult result = create(card, info, callbacks, handle);
    if (result == VK_SUCCESS)
        deviceOf(*handle) = {*handle, link->pfnNextGetDeviceProcAddr};
    return result;
}

template <typename Function>
PFN_vkVoidFunction untyped(Function* function)
{
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

PFN_vkVoidFunction deviceAddress(VkDevice handle, const char* name)
{
    static const std::map<std::string_view, PFN_vkVoidFunction> own{
        {"vkGetDeviceProcAddr", untyped(deviceAddress)}, {"vkQueueSubmit", untyped(submit)},
        {"vkWaitForFences", untyped(waitForFences)},     {"vkQueueWaitIdle", untyped(waitForQueue)},
        {"vkQueuePresentKHR", untyped(present)},         {"vkAllocateMemory", untyped(allocate)}};
    return own.contains(name) ? own.at(name) : deviceOf(handle).nextAddress(handle, name);
}

PFN_vkVoidFunction instanceAddress(VkInstance instance, const char* name)
{
    static const std::map<std::string_view, PFN_vkVoidFunction> own{
        {"vkGetInstanceProcAddr", untyped(instanceAddress)},
        {"vkCreateInstance", untyped(createInstance)},
        {"vkGetPhysicalDeviceProperties", untyped(describe)},
        {"vkCreateDevice", untyped(createDevice)}};
    return own.contains(name) ? own.at(name) : layer.nextAddress(instance, name);
}

} // namespace

extern "C" VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* interface)
{
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = instanceAddress;
    interface->pfnGetDeviceProcAddr = deviceAddress;
    return VK_SUCCESS;
}
