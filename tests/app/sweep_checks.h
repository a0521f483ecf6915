// What the tests of sweeps on this machine and on Slurm share.
#pragma once

#include "tests/app/program.h"

#include <QXmlStreamReader>

namespace meniscus::test {

/// Text that would run, split, expand or escape if anything took it for more than text.
inline const QString kHostileName =
    "=1+1 \"a\" 'b' $(touch harm) `touch harm` %j %1,;<&>\r\n#SBATCH -H\x01/../../c";
inline const QString kHostileFolder = "-a b'c\"$(touch harm)%j%1,<\n=";

/// A CSV file's cells as RFC 4180 has them, read without the program's own code.
inline QList<QStringList> csvCells(const QString& path)
{
    QList<QStringList> rows{{QString()}};
    const QString text = QFileInfo::exists(path) ? contentOf(path) : QByteArray();
    bool quoted = false;
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (text[i] == '"' && !(quoted && text.mid(i + 1, 1) == "\""))
            quoted = !quoted;
        else if (text[i] == ',' && !quoted)
            rows.back().append(QString());
        else if (text[i] == '\n' && !quoted)
            rows.append({QString()});
        else
            rows.back().back().append(text[i] == '"' ? text[++i] : text[i]);
    }
    rows.removeLast();
    return rows;
}

inline QStringList summaryColumn(const User& user, const QString& folder, const QString& key)
{
    const QList<QStringList> rows = csvCells(user.path(folder + "/summary.csv"));
    QStringList cells;
    for (const QStringList& row : rows.mid(1))
        cells.append(row.value(rows.front().indexOf(key), "(missing)"));
    return cells;
}

inline QString statuses(const User& user, const QString& folder)
{
    return summaryColumn(user, folder, "status").join(' ');
}

inline bool hasStepped(const User& user, const QString& run)
{
    return csvCells(user.path(run + "/metrics.csv")).size() > 3;
}

inline bool isWellFormedXml(const QString& path)
{
    QXmlStreamReader xml(contentOf(path));
    while (!xml.atEnd())
        xml.readNext();
    return !xml.hasError();
}

/// For arguments that can't be split from one line.
inline Outcome runWith(const User& user, const QStringList& arguments)
{
    QProcess process;
    process.setWorkingDirectory(user.path("."));
    process.setProcessEnvironment(user.environment);
    process.start(MENISCUS_PROGRAM, arguments);
    return outcomeOf(process);
}

/// Sweeps a probe that has a hostile name, into a hostile folder, and compares a case with a single run.
inline void checkHostileSweep(const User& user, const QStringList& options)
{
    QJsonObject preset = user.json("tiny.json").toObject();
    QJsonObject scene = preset["scene"].toObject();
    scene["probes"] =
        QJsonArray{QJsonObject{{"kind", "height"}, {"name", kHostileName}, {"at", QJsonArray{0, 0, 0}}}};
    preset["scene"] = scene;
    preset["name"] = kHostileName + "\nPRESET\ntouch harm";
    writeFile(user.path("odd.json"), QJsonValue(preset).toJson());
    const QString key = "scene.probes." + kHostileName + ".at";
    const QStringList common{"odd.json", "--steps=3", "--from=0.02", "--size=64x36",
                             "--set=physics.gravity=[0,-5,0]"};

    VERIFY_EXIT(runWith(user, QStringList{"sweep", "--out=" + kHostileFolder, "--vary",
                                          key + "=[0.7,0,0.2],[0.1,0,0.2]"} +
                                  common + options),
                0);
    VERIFY_EXIT(runWith(user, QStringList{"run", "--out=single", "--set", key + "=[0.1,0,0.2]"} + common), 0);
    QCOMPARE(user.json(kHostileFolder + "/case-001/run.json")["state_hash"].toString("none"),
             user.json("single/run.json")["state_hash"].toString());
    for (const QString name : {"/metrics.csv", "/preset.json", "/statistics.csv"})
        QCOMPARE(contentOf(user.path(kHostileFolder + "/case-001" + name)),
                 contentOf(user.path("single" + name)));

    QCOMPARE(summaryColumn(user, kHostileFolder, key), QStringList({"[0.7,0,0.2]", "[0.1,0,0.2]"}));
    QCOMPARE(csvCells(user.path("single/metrics.csv")).front().back(), '\'' + kHostileName + "_m");
    const QList<QStringList> metrics = csvCells(user.path("single/metrics.csv"));
    QCOMPARE(summaryColumn(user, kHostileFolder, '\'' + kHostileName + "_m_mean").value(1).toDouble(),
             (metrics[3].back().toDouble() + metrics[4].back().toDouble()) / 2);
    for (const QStringList& row : csvCells(user.path(kHostileFolder + "/summary.csv")))
        for (const QString& cell : row)
            QVERIFY2(!cell.startsWith('='), qPrintable(cell));
    QVERIFY(isWellFormedXml(user.path(kHostileFolder + "/summary.svg")));
    QVERIFY(isWellFormedXml(user.path("single/profile.svg")));
    QCOMPARE(namesIn(user.path(".")), QStringList({kHostileFolder, "odd.json", "single", "tiny.json"}));
    QVERIFY(!QFileInfo::exists(user.path(kHostileFolder + "/harm")));
}

/// Its cases are quick but for those with a short time.step, which last until they are stopped.
constexpr auto kSlowOrQuick = "sweep tiny.json --out s --size 64x36 --seconds 1 --vary time.step=";

} // namespace meniscus::test
