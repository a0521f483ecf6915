// Prepares the process for Vulkan, and finds the devices that can run Meniscus.
#pragma once

#include <QString>

#include <memory>
#include <vector>

class QRhi;
class QVulkanInstance;

namespace meniscus::gpu {

/// Call one of these before the application object is made.
void prepareForWindow();
void prepareForHeadless();

struct Adapter
{
    int index = 0;
    QString name;
    QString backend;
    bool software = false;
    QString uuid{}; ///< 32 hexadecimal digits. Unlike the index, it is the same in every process
};

/// Whether Platform::choose() takes this for an index. "4090" is a name.
bool isAdapterIndex(const QString& wanted);

/// The first, or of several software devices the newest: Mesa 22's takes 20 times as long as Mesa 26's.
const Adapter& preferredOf(const std::vector<Adapter>& adapters);

/// The Vulkan instance of the process. It needs the application object, and must outlive every QRhi it made.
class Platform
{
public:
    Platform();
    ~Platform();
    Q_DISABLE_COPY_MOVE(Platform)

    /// Empty without a Vulkan driver.
    const std::vector<Adapter>& adapters() const { return m_adapters; }

    /// The indices of the GPUs of the best kind. In a Slurm job, only of those that it was granted.
    std::vector<int> bestAdapters() const;

    /// `wanted` is an index, a UUID or part of a name. Empty chooses the best hardware, else software Vulkan.
    const Adapter& choose(const QString& wanted) const;

    /// What another process can choose it by: its UUID, or its index if two drivers offer the card.
    QString handleOf(const Adapter& adapter) const;

    /// Throws if the adapter can't be started or has no compute shaders.
    std::unique_ptr<QRhi> createRhi(const Adapter& adapter) const;

    /// Makes windows that are shown from now on use this adapter. Qt would take the first.
    static void useForWindows(const Adapter& adapter);

private:
    std::unique_ptr<QVulkanInstance> m_instance;
    std::vector<Adapter> m_adapters;
};

} // namespace meniscus::gpu
