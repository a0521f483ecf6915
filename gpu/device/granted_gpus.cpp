#include "gpu/device/granted_gpus.h"

#include "core/error.h"

#include <QVulkanFunctions>

#include <algorithm>
#include <cstring>

namespace meniscus::gpu {
namespace {

bool tellsPciAddress(QVulkanFunctions& vk, VkPhysicalDevice device)
{
    uint32_t count = 0;
    vk.vkEnumerateDeviceExtensionProperties(device, nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> extensions(count);
    vk.vkEnumerateDeviceExtensionProperties(device, nullptr, &count, extensions.data());
    return std::ranges::any_of(extensions, [](const VkExtensionProperties& extension) {
        return std::strcmp(extension.extensionName, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME) == 0;
    });
}

Card identify(QVulkanFunctions& vk, VkPhysicalDevice device, int adapter)
{
    VkPhysicalDevicePCIBusInfoPropertiesEXT pci{};
    pci.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT;
    VkPhysicalDeviceIDProperties id{};
    id.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES;
    id.pNext = tellsPciAddress(vk, device) ? &pci : nullptr;
    VkPhysicalDeviceProperties2 properties{};
    properties.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2;
    properties.pNext = &id;
    vk.vkGetPhysicalDeviceProperties2(device, &properties);
    const QString address =
        QString::asprintf("%04x:%02x:%02x.%x", pci.pciDomain, pci.pciBus, pci.pciDevice, pci.pciFunction);
    return {adapter, id.pNext ? address : QString(),
            QString::fromLatin1(QByteArrayView(id.deviceUUID, VK_UUID_SIZE).toByteArray().toHex())};
}

std::vector<VkPhysicalDevice> devicesOf(QVulkanInstance& instance)
{
    QVulkanFunctions& vk = *instance.functions();
    uint32_t count = 0;
    vk.vkEnumeratePhysicalDevices(instance.vkInstance(), &count, nullptr);
    std::vector<VkPhysicalDevice> devices(count);
    vk.vkEnumeratePhysicalDevices(instance.vkInstance(), &count, devices.data());
    return devices;
}

} // namespace

QStringList uuidsOf(QVulkanInstance& instance)
{
    QStringList uuids;
    for (VkPhysicalDevice device : devicesOf(instance))
        uuids.append(identify(*instance.functions(), device, 0).uuid);
    return uuids;
}

std::vector<Card> cardsOf(QVulkanInstance& instance)
{
    QVulkanFunctions& vk = *instance.functions();
    const std::vector<VkPhysicalDevice> devices = devicesOf(instance);
    std::vector<Card> discrete, others;
    for (size_t i = 0; i < devices.size(); ++i) {
        const Card card = identify(vk, devices[i], int(i));
        VkPhysicalDeviceProperties properties{};
        vk.vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
            continue;
        auto& cards = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? discrete : others;
        if (card.pciAddress.isEmpty() || std::ranges::count(cards, card.pciAddress, &Card::pciAddress) == 0)
            cards.push_back(card);
    }
    return discrete.empty() ? others : discrete;
}

std::vector<Card> grantedCards(std::vector<Card> cards, const QProcessEnvironment& environment)
{
    if (!environment.contains("SLURM_JOB_ID") || cards.empty())
        return cards;
    const QString visible = environment.value("CUDA_VISIBLE_DEVICES");
    if (visible == "NoDevFiles") // how older versions say that the job has none
        return {};
    // These count through the whole node, whereas CUDA_VISIBLE_DEVICES counts within the job's cgroup.
    const QString numbers = environment.value("SLURM_STEP_GPUS", environment.value("SLURM_JOB_GPUS"));
    const bool byUuid = visible.startsWith("GPU-");
    const QStringList granted = (byUuid ? visible : numbers).split(',', Qt::SkipEmptyParts);
    if (granted.isEmpty() || (!byUuid && std::ssize(cards) <= granted.size()))
        return cards; // a device cgroup has hidden the others, or there are none

    // Vulkan's own order is the loader's whim.
    std::ranges::stable_sort(cards, {}, &Card::pciAddress);
    std::vector<Card> ours;
    for (size_t i = 0; i < cards.size(); ++i) {
        const auto namesIt = [&](QString name) {
            return byUuid ? cards[i].uuid.startsWith(name.remove("GPU").remove('-').toLower())
                          : name == QString::number(i);
        };
        if (std::ranges::any_of(granted, namesIt))
            ours.push_back(cards[i]);
    }
    if (ours.empty())
        throw runFailed(
            QString("Slurm granted GPU %1, which is not among the %2 that Vulkan finds. Check the "
                    "node's Vulkan driver, or choose with --device.")
                .arg(granted.join(", "), QString::number(cards.size())));
    return ours;
}

} // namespace meniscus::gpu
