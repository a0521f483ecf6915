// Runs the real program as a user would, in a folder of its own and without a display.
#pragma once

#include "tests/support/messages_and_files.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace meniscus::test {

/// Generous, since it only ends a test that has already gone wrong.
constexpr int kPatienceMs = 300'000;

struct Outcome
{
    int code = -1; ///< stays so after a crash
    QString out;
    QString err;

    QJsonValue json() const { return QJsonValue::fromJson(out.toUtf8()); }
};

inline Outcome outcomeOf(QProcess& process)
{
    process.waitForFinished(kPatienceMs);
    const bool exited =
        process.state() == QProcess::NotRunning && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

class User
{
public:
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QString program = MENISCUS_PROGRAM;

    /// The folder starts with tiny.json, a tank of 8 × 6 × 4 cells with 3 × 4 × 4 of them full.
    User()
    {
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "MENISCUS_DEBUG"})
            environment.remove(name);
        writeFile(path("tiny.json"), R"({"simulation": "tank",
            "knobs": {"tank.size": [0.8, 0.6, 0.4], "grid.cell_size": 0.1, "time.step": 0.01},
            "scene": {"liquid": [{"shape": "box", "min": [0, 0, 0], "max": [0.3, 0.4, 0.4]}],
                      "probes": [{"kind": "height", "name": "h", "at": [0.1, 0, 0.2]},
                                 {"kind": "pressure", "name": "p", "at": [0.1, 0, 0.2]}]}})");
    }

    QString path(const QString& name) const { return m_folder.filePath(name); }
    QJsonValue json(const QString& name) const { return QJsonValue::fromJson(contentOf(path(name))); }

    /// The fields of each line of a CSV file that has no quotes.
    QList<QStringList> table(const QString& name) const
    {
        QList<QStringList> rows;
        for (const QString& line : QString(contentOf(path(name))).split('\n', Qt::SkipEmptyParts))
            rows.append(line.split(','));
        return rows;
    }

    /// `arguments` are split at spaces outside double quotes.
    void start(QProcess& process, const QString& arguments) const
    {
        process.setWorkingDirectory(m_folder.path());
        process.setProcessEnvironment(environment);
        process.start(program, QProcess::splitCommand(arguments));
    }

    Outcome run(const QString& arguments) const
    {
        QProcess process;
        start(process, arguments);
        return outcomeOf(process);
    }

private:
    QTemporaryDir m_folder;
};

/// Writes rock.json, a dry tank with the tetrahedron rock.obj, which is this long in x.
inline void writeRockScene(const User& user, const QByteArray& length)
{
    writeFile(user.path("rock.obj"),
              "v 0 0 0\nv " + length + " 0 0\nv 0 0.3 0\nv 0 0 0.3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    writeFile(user.path("rock.json"), R"({"simulation": "tank",
        "knobs": {"tank.size": [0.8, 0.6, 0.4], "grid.cell_size": 0.1},
        "scene": {"obstacles": [{"name": "rock", "shape": "mesh", "file": "rock.obj"}]}})");
}

/// None of these files may need a symbol that the manual's oldest system lacks.
inline void verifyGlibcOf(const QStringList& files)
{
    QProcess reader;
    reader.start("readelf", QStringList{"--version-info", "--wide"} + files);
    const QString versions = outcomeOf(reader).out;
    VERIFY_CONTAINS(versions, "Name: GLIBC_2.");
    for (const auto& match : QRegularExpression(R"(Name: GLIBC_2\.(\d+))").globalMatch(versions))
        QCOMPARE_LE(match.captured(1).toInt(), 28);
}

/// The entry of `meniscus devices --json` that runs take by default.
inline QJsonValue defaultDevice(const User& user)
{
    const QJsonArray devices = user.run("devices --json").json().toArray();
    return *std::ranges::find_if(devices,
                                 [](const QJsonValue& device) { return device["default"].toBool(); });
}

} // namespace meniscus::test

/// Shows what the program said if it ended otherwise.
#define VERIFY_EXIT(outcome, expected)                                                                       \
    do {                                                                                                     \
        const meniscus::test::Outcome& ended = (outcome);                                                    \
        QVERIFY2(ended.code == (expected), qPrintable(QString::number(ended.code) + ": " + ended.err));      \
    } while (false)
