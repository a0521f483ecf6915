// Which GPUs Slurm has granted to this job. Vulkan heeds none of the variables by which Slurm says so.
#pragma once

#include <QProcessEnvironment>

#include <vector>

class QVulkanInstance;

namespace meniscus::gpu {

struct Card
{
    int adapter = 0;    ///< its index among all of Vulkan's devices
    QString pciAddress; ///< such as "0000:3b:00.0"; empty if the driver doesn't tell
    QString uuid;       ///< 32 hexadecimal digits
};

/// Of all of Vulkan's devices, in its order.
QStringList uuidsOf(QVulkanInstance& instance);

/// The discrete GPUs, or without any the integrated ones. A card that two drivers offer is listed once.
std::vector<Card> cardsOf(QVulkanInstance& instance);

/// All of them, outside a Slurm job and in one that names no GPU. Throws if none of those granted is there.
std::vector<Card> grantedCards(std::vector<Card> cards, const QProcessEnvironment& environment);

} // namespace meniscus::gpu
