#include "core/export/video_encoder.h"

#include "core/error.h"
#include "core/export/export_index.h"
#include "core/files.h"

#include <QDir>
#include <QStandardPaths>

#include <cmath>

namespace meniscus {
namespace {

constexpr double kMaxFramesPerSecond = 60;

QString findFfmpeg()
{
    return QStandardPaths::findExecutable("ffmpeg");
}

/// A line for each frame of the video. A run that was resumed may have had another interval at first, so a
/// state may be left out or shown again.
QByteArray playlistOf(std::span<const ExportedState> states, double intervalSeconds)
{
    const auto slotOf = [&](const ExportedState& state) {
        const double stepSeconds = state.steps > 0 ? state.seconds / double(state.steps) : 0;
        return qint64(std::floor((state.seconds + 1e-3 * stepSeconds) / intervalSeconds));
    };
    QByteArray list;
    const auto add = [&](const ExportedState& state, qint64 times) {
        list += ("file ../" + kFrameExport.fileName(state.number) + '\n').toUtf8().repeated(times);
    };
    size_t shown = 0;
    for (size_t i = 1; i < states.size(); ++i)
        if (const qint64 span = slotOf(states[i]) - slotOf(states[shown]); span > 0)
            add(states[std::exchange(shown, i)], span);
    if (shown + 1 < states.size())
        add(states[shown], 1);
    if (!states.empty())
        add(states.back(), 1);
    return list;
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

VideoEncoder::VideoEncoder(const QString& folder, double intervalSeconds)
    : m_path(QDir(folder).filePath(kExportVideo)), m_workshop(QDir(folder).absoluteFilePath(".video-XXXXXX"))
{
    if (!m_workshop.isValid())
        failToWrite(m_path, m_workshop.errorString());
    const QString rate = QString::number(std::min(1 / intervalSeconds, kMaxFramesPerSecond), 'f', 6);
    // A run that was resumed may have exported no frames at first.
    const std::vector<ExportedState> states = readExportedStates(folder);
    size_t first = states.size();
    while (first > 0 && QDir(folder).exists(kFrameExport.fileName(states[first - 1].number)))
        --first;
    m_startsLate = first > 0;
    writeFile(m_workshop.filePath("list"), playlistOf(std::span(states).subspan(first), intervalSeconds));
    // ffmpeg would read a % or a colon in the folder's path as its own syntax.
    m_ffmpeg.setWorkingDirectory(m_workshop.path());
    // Players want 4:2:0, which needs even sides. The codec is the build's default: H.264, or else MPEG-4,
    // which -q:v keeps sharp. Fading the negative to black lays a clear frame on white.
    const QString arguments = "-nostdin -y -loglevel error -r " + rate + " -f concat -safe 0 -i list -r " +
                              rate +
                              " -vf format=gbrap,negate,premultiply=inplace=1,negate,format=rgb24,"
                              "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709"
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

QString VideoEncoder::keep()
{
    const bool exited =
        m_ffmpeg.error() != QProcess::FailedToStart && m_ffmpeg.exitStatus() == QProcess::NormalExit;
    if (const QFileInfo made(m_workshop.filePath(kExportVideo));
        exited && m_ffmpeg.exitCode() == 0 && made.size() > 0) {
        QString earlier;
        for (int number = 2; m_startsLate && QFile::exists(m_path); ++number) {
            earlier = QString("%1-%2.mp4").arg(m_path.chopped(4), QString::number(number));
            if (!QFile::exists(earlier) && !QFile::rename(m_path, earlier))
                failToWrite(earlier, "the earlier video could not be renamed");
        }
        std::error_code error;
        std::filesystem::rename(made.filesystemFilePath(), QFileInfo(m_path).filesystemFilePath(), error);
        if (error)
            failToWrite(m_path, qt_error_string(error.value()));
        return earlier;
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
