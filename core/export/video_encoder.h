// Has ffmpeg make a video of the frames that were exported into a folder.
#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace meniscus {

class VideoEncoder
{
public:
    static bool isInstalled();
    /// Throws, saying what to do, unless it is.
    static void requireInstalled();

    /// Starts ffmpeg. The video plays in real time, or slower if that would take over 60 frames a second.
    /// It holds the unbroken row of frames that ends with `lastNumber`.
    VideoEncoder(const QString& folder, double intervalSeconds, qint64 lastNumber);
    /// Stops it. An earlier video stays until a whole one replaces it.
    ~VideoEncoder();
    Q_DISABLE_COPY_MOVE(VideoEncoder)

    /// Returns whether ffmpeg has ended within this time.
    bool waitForEnd(int ms);
    /// Once it has, keeps the video. Throws if it failed.
    void keep();

private:
    QString m_path;
    QTemporaryDir m_workshop;
    QProcess m_ffmpeg;
};

} // namespace meniscus
