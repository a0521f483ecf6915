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
    /// It holds the last unbroken row of frames that exports.csv lists, one for each interval.
    VideoEncoder(const QString& folder, double intervalSeconds);
    /// Stops it. An earlier video stays until a whole one replaces it.
    ~VideoEncoder();
    Q_DISABLE_COPY_MOVE(VideoEncoder)

    /// Returns whether ffmpeg has ended within this time.
    bool waitForEnd(int ms);
    /// Once it has, keeps the video. Throws if it failed. An earlier video that may hold frames which are
    /// gone gets another name, and that is returned.
    QString keep();

private:
    QString m_path;
    bool m_startsLate = false;
    QTemporaryDir m_workshop;
    QProcess m_ffmpeg;
};

} // namespace meniscus
