#include "gpu/device/platform.h"

#include "core/error.h"
#include "gpu/device/granted_gpus.h"

#include <QFile>
#include <QStandardPaths>
#include <QTemporaryFile>
#include <QVersionNumber>
#include <QVulkanInstance>
#include <rhi/qrhi.h>

#include <algorithm>

namespace meniscus::gpu {
namespace {

/// Qt takes the device with this index, whichever it is asked for.
constexpr auto kForcedDevice = "QT_VK_PHYSICAL_DEVICE_INDEX";

void addSoftwareDriver()
{
    constexpr auto kVariable = "VK_ADD_DRIVER_FILES";
    const QByteArray added = qgetenv(kVariable);
    if (QFile::exists(MENISCUS_SOFTWARE_DRIVER) && !added.contains(MENISCUS_SOFTWARE_DRIVER))
        qputenv(kVariable, (added.isEmpty() ? added : added + ':') + MENISCUS_SOFTWARE_DRIVER);
}

/// The software driver crashes the process, whichever device is wanted, if it can't make a file in the
/// runtime folder. A Slurm job often inherits one that exists only on the login node. If none is named,
/// processes that start together race to make the driver's own, and the loser crashes.
void provideRuntimeFolder()
{
    constexpr auto kVariable = "XDG_RUNTIME_DIR";
    const QString named = qEnvironmentVariable(kVariable);
    if (!named.isEmpty() && QTemporaryFile(named + "/meniscus").open())
        return;
    qunsetenv(kVariable); // so that Qt makes a private one in the temporary folder
    const QString made = QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation);
    if (!made.isEmpty())
        qputenv(kVariable, QFile::encodeName(made));
}

QRhiVulkanInitParams initParams(QVulkanInstance* instance)
{
    QRhiVulkanInitParams params;
    params.inst = instance;
    return params;
}

} // namespace

void prepareForWindow()
{
    qunsetenv(kForcedDevice);
    addSoftwareDriver();
    provideRuntimeFolder();
    // The software driver can't present on Wayland.
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "xcb;wayland");
}

void prepareForHeadless()
{
    qunsetenv(kForcedDevice);
    addSoftwareDriver();
    provideRuntimeFolder();
    // Of the platforms that need no display, only this one has Vulkan.
    qputenv("QT_QPA_PLATFORM", "vkkhrdisplay");
    // Left to itself, it takes over the terminal, the signals and the input devices.
    qputenv("QT_QPA_ENABLE_TERMINAL_KEYBOARD", "1");
    qputenv("QT_QPA_NO_SIGNAL_HANDLER", "1");
    qputenv("QT_QPA_DISABLE_INPUT", "1");
    qunsetenv("QT_QPA_PLATFORMTHEME");
}

bool isAdapterIndex(const QString& wanted)
{
    bool isNumber = false;
    wanted.toInt(&isNumber);
    return isNumber && wanted.size() <= 2;
}

const Adapter& preferredOf(const std::vector<Adapter>& adapters)
{
    if (!adapters.front().software)
        return adapters.front();
    // Old releases give Vulkan no version, but all name their compiler, as in "llvmpipe (LLVM 15.0.6, …)".
    return *std::ranges::max_element(adapters, {}, [](const Adapter& adapter) {
        return QVersionNumber::fromString(adapter.name.section("llvmpipe (LLVM ", 1));
    });
}

Platform::Platform() : m_instance(std::make_unique<QVulkanInstance>())
{
    m_instance->setApiVersion(QVersionNumber(1, 1));
    if (!m_instance->create())
        return;
    QRhiVulkanInitParams params = initParams(m_instance.get());
    const QRhi::AdapterList found = QRhi::enumerateAdapters(QRhi::Vulkan, &params);
    const QStringList uuids = uuidsOf(*m_instance);
    for (const QRhiAdapter* adapter : found) {
        const QRhiDriverInfo info = adapter->info();
        m_adapters.push_back({.index = int(m_adapters.size()),
                              .name = QString::fromUtf8(info.deviceName),
                              .backend = QRhi::backendName(QRhi::Vulkan),
                              .software = info.deviceType == QRhiDriverInfo::CpuDevice,
                              .uuid = uuids.value(std::ssize(m_adapters))});
    }
    qDeleteAll(found);
}

Platform::~Platform() = default;

std::vector<int> Platform::bestAdapters() const
{
    std::vector<int> indices;
    if (!m_adapters.empty())
        for (const Card& card : grantedCards(cardsOf(*m_instance), QProcessEnvironment::systemEnvironment()))
            indices.push_back(card.adapter);
    return indices;
}

const Adapter& Platform::choose(const QString& wanted) const
{
    if (m_adapters.empty())
        throw runFailed(
            "No Vulkan device was found. Install your graphics card's Vulkan driver, or Mesa's "
            "software one (lavapipe), which Debian, Ubuntu and Fedora have in mesa-vulkan-drivers.");
    if (const std::vector<int> best = wanted.isEmpty() ? bestAdapters() : std::vector<int>(); !best.empty())
        return m_adapters.at(best.front());

    QStringList known;
    std::vector<Adapter> matches;
    for (const Adapter& adapter : m_adapters) {
        const bool isNamed = isAdapterIndex(wanted)
                                 ? adapter.index == wanted.toInt()
                                 : adapter.uuid == wanted.toLower().remove("gpu").remove('-') ||
                                       adapter.name.contains(wanted, Qt::CaseInsensitive);
        if (wanted.isEmpty() ? adapter.software : isNamed)
            matches.push_back(adapter);
        known.append(QString("%1 (%2)").arg(adapter.index).arg(adapter.name));
    }
    if (!matches.empty())
        return m_adapters.at(preferredOf(matches).index);
    if (wanted.isEmpty())
        return m_adapters.front();
    throw badInput(
        QString("--device: there is no device \"%1\". Use one of: %2.").arg(wanted, known.join(", ")));
}

QString Platform::handleOf(const Adapter& adapter) const
{
    return std::ranges::count(m_adapters, adapter.uuid, &Adapter::uuid) == 1 ? adapter.uuid
                                                                             : QString::number(adapter.index);
}

std::unique_ptr<QRhi> Platform::createRhi(const Adapter& adapter) const
{
    QRhiVulkanInitParams params = initParams(m_instance.get());
    const QRhi::AdapterList found = QRhi::enumerateAdapters(QRhi::Vulkan, &params);
    std::unique_ptr<QRhi> rhi(QRhi::create(QRhi::Vulkan, &params, {}, nullptr, found.value(adapter.index)));
    qDeleteAll(found);
    if (!rhi || !rhi->isFeatureSupported(QRhi::Compute))
        throw runFailed(adapter.name + " could not be started with compute shaders. Update its driver, or "
                                       "choose another with --device.");
    return rhi;
}

void Platform::useForWindows(const Adapter& adapter)
{
    qputenv(kForcedDevice, QByteArray::number(adapter.index));
}

} // namespace meniscus::gpu
