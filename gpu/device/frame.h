// Records named passes for the device, with a barrier and a timestamp between them.
#pragma once

#include "core/profile/pass_costs.h"
#include "gpu/device/drawing.h"
#include "gpu/device/kernel.h"
#include "gpu/device/texture.h"

#include <functional>
#include <list>
#include <optional>

class QColor;
class QImage;
class QPoint;
class QRhiResourceUpdateBatch;
struct QRhiReadbackResult;

namespace meniscus::gpu {

class Frame
{
public:
    enum class Route {
        Rhi,
        /// The device starts on the first passes while the rest are recorded. Only buffers can be used.
        Stream,
    };

    /// Frames don't nest.
    explicit Frame(Device& device, Route route = Route::Rhi);
    ~Frame();
    Q_DISABLE_COPY_MOVE(Frame)

    /// Starts a pass, after the device's waiting uploads. The name is its row in the profiler.
    void pass(const char* name);

    /// For a stream whose first pass will keep the device busy until all the rest is recorded.
    void sendRestAtOnce() { m_sendsRestAtOnce = true; }
    /// Whether this one's first pass did. The frame must have finished.
    bool wasRestRecordedInTime() const;

    /// Runs after everything recorded before it. Counts past the device's limit are folded into a second
    /// dimension, which groupIndex() in the shader undoes; that can add a few groups.
    void dispatch(const Kernel& kernel, qint64 groups);
    void fill(const Buffer& buffer, quint32 word = 0);

    /// Runs the first command of each lane together, then the second of each, and so on. Small kernels leave
    /// most of a card idle, so that takes little longer than the longest lane. No lane may write what another
    /// uses, but by atomics. They may dispatch kernels without images, fill and read, and all count as this
    /// pass.
    void sideBySide(std::initializer_list<std::function<void()>> lanes);

    void copy(const Buffer& from, const Buffer& to);
    void upload(const Texture& texture, const QImage& image);

    /// Clears the target, and aims the draws of this pass at it.
    void beginDrawing(const Target& target, const QColor& background);
    void draw(Drawing& drawing, qint64 vertices, qint64 instances = 1);

    /// Puts a picture into a target, on a ground of `background`. It is a transfer,
    /// as even a bare copy by a fragment shader takes an H200 0.47 ms at 1920×1080.
    void present(const Texture& picture, const Target& target, const QPoint& origin,
                 const QColor& background);

    /// The bytes arrive in submit(), and last as long as the frame. Without a size, the whole buffer is read.
    const QByteArray& read(const Buffer& buffer, qint64 bytes = -1);
    const QByteArray& read(const Texture& texture);

    /// Ends the last pass, runs the frame, and waits for it. Throws if the device is lost.
    void submit();

    /// The GPU time of each pass, and as `recording` the time that the device waited for the CPU to record
    /// them. The frame must have finished.
    PassCosts costs(const char* recording = "record") const;

private:
    /// A dispatch, or else a fill.
    struct Deferred
    {
        const Kernel* kernel;
        qint64 groups;
        Buffer filled;
        quint32 word;
    };

    void launch(const Kernel& kernel, qint64 groups, bool waits);
    bool isStreamed() const { return !m_commands; }
    VulkanCommands& nativeCommands();
    QRhiCommandBuffer& rhiCommands();
    QRhiResourceUpdateBatch& rhiReads();
    void uploadWaiting();
    void sendInstalment();
    void transfer(QRhiResourceUpdateBatch& batch, size_t transfers);
    void endStretch();
    void markBoundary();

    Device& m_device;
    QRhiCommandBuffer* m_commands = nullptr;
    bool m_mustEnd = false;
    bool m_computing = false;
    bool m_isBorrowed = false; ///< m_commands, by native ones
    int m_dispatches = 0;
    size_t m_sentInstalments = 0;
    bool m_sendsRestAtOnce = false;
    std::vector<Deferred>* m_lane = nullptr;
    const Target* m_target = nullptr;
    std::vector<const char*> m_passes; ///< null for the gap between two instalments
    std::list<std::unique_ptr<QRhiReadbackResult>> m_readbacks;
    QRhiResourceUpdateBatch* m_reads = nullptr;
    QElapsedTimer m_recording;
    std::optional<double> m_leadMs; ///< until the device got its first commands
    double m_recordedMs = 0;
};

/// The content of a buffer, in a frame of its own.
QByteArray download(Device& device, const Buffer& buffer, qint64 bytes = -1);

} // namespace meniscus::gpu
