#include "core/export/video_encoder.h"

#include "core/error.h"
#include "core/export/export_kinds.h"
#include "core/files.h"

#include <QDir>
#include <QStandardPaths>

namespace meniscus {
namespace {

constexpr double kMaxFramesPerSecond = 60;

QString findFfmpeg()
{
    return QStandardPaths::findExecutable("ffmpeg");
}

} // namespace

bool VideoEncoder::isInstalled()
{
    return !findFfmpeg().isEmpty();
}

void VideoEncoder::requireInstalled()
{
    if (!isInstalled())
        throw badInput(
            "a video needs ffmpeg, which is not on the PATH. Install it, or export only the frames.");
}

VideoEncoder::VideoEncoder(const QString& folder, double intervalSeconds, qint64 lastNumber)
    : m_path(QDir(folder).filePath(kExportVideo)), m_workshop(QDir(folder).absoluteFilePath(".video-XXXXXX"))
{
    if (!m_workshop.isValid())
        failToWrite(m_path, m_workshop.errorString());
    const double rate = std::min(1 / intervalSeconds, kMaxFramesPerSecond);
    // A run that was resumed may have exported no frames at first.
    qint64 first = lastNumber;
    while (first > 0 && QDir(folder).exists(kFrameExport.fileName(first - 1)))
        --first;
    // ffmpeg would read a % or a colon in the folder's path as its own syntax.
    m_ffmpeg.setWorkingDirectory(m_workshop.path());
    // Players want 4:2:0, which needs even sides. The codec is the build's default: H.264, or else MPEG-4,
    // which -q:v keeps sharp.
    const QString arguments = "-nostdin -y -loglevel error -framerate " + QString::number(rate, 'f', 6) +
                              " -start_number " + QString::number(first) + " -i ../" +
                              kFrameExport.filePattern() +
                              " -vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709"
                              " -pix_fmt yuv420p -colorspace bt709 -q:v 2 -movflags +faststart " +
                              kExportVideo;
    m_ffmpeg.start(findFfmpeg(), arguments.split(' '));
}

VideoEncoder::~VideoEncoder()
{
    m_ffmpeg.kill();
    m_ffmpeg.waitForFinished();
}

bool VideoEncoder::waitForEnd(int ms)
{
    m_ffmpeg.waitForFinished(ms);
    return m_ffmpeg.state() == QProcess::NotRunning;
}

void VideoEncoder::keep()
{
    const bool exited =
        m_ffmpeg.error() != QProcess::FailedToStart && m_ffmpeg.exitStatus() == QProcess::NormalExit;
    if (const QFileInfo made(m_workshop.filePath(kExportVideo));
        exited && m_ffmpeg.exitCode() == 0 && made.size() > 0) {
        std::error_code error;
        std::filesystem::rename(made.filesystemFilePath(), QFileInfo(m_path).filesystemFilePath(), error);
        if (error)
            failToWrite(m_path, qt_error_string(error.value()));
        return;
    }
    QString reason = QString::fromLocal8Bit(m_ffmpeg.readAllStandardError()).trimmed().section('\n', 0, 0);
    if (reason.isEmpty())
        reason = exited ? QString("exit code %1").arg(m_ffmpeg.exitCode()) : m_ffmpeg.errorString();
    throw runFailed(
        QString("%1: ffmpeg could not make it (%2). The frames are kept, so you can make the video "
                "from them yourself.")
            .arg(m_path, reason));
}

} // namespace meniscus
