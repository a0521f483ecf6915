// A study's folder, written by hand as the manual describes it.
#pragma once

#include "core/files.h"

#include <QDir>
#include <QTemporaryDir>

namespace meniscus::test {

struct StudyFiles
{
    void put(const QString& name, const QByteArray& bytes) const
    {
        QDir().mkpath(QFileInfo(path(name)).path());
        writeFile(path(name), bytes);
    }

    /// Its probe reads 1, `peak` and 2, and its passes cost `peak` and 1 ms.
    void putRun(const QString& name, const QByteArray& peak, const QByteArray& preset = kPreset) const
    {
        put(name + "/preset.json", preset);
        put(name + "/run.json", R"({"status": "finished", "steps": 2, "planned_steps": 2})");
        put(name + "/metrics.csv", "step,time_s,wall_m\n0,0,1\n1,0.5," + peak + "\n2,1,2\n");
        put(name + "/profile.csv",
            "step,total_ms,solve_ms,move_ms\n1,8," + peak + ",1\n2,12," + peak + ",1\n");
    }

    /// Three cell sizes and two schemes. The last case has failed.
    void putSweep() const
    {
        put("summary.csv", "run,status,grid.cell_size,transfer.scheme,step_ms,step,time_s,energy_j,wall_m\n"
                           "case-000,finished,0.04,flip,9,2,1,5,0.4\n"
                           "case-001,finished,0.04,apic,10,2,1,5,0.5\n"
                           "case-002,finished,0.02,flip,100,2,1,5,0.2\n"
                           "case-003,finished,0.02,apic,110,2,1,5,0.3\n"
                           "case-004,finished,0.01,flip,1000,2,1,5,-0.1\n"
                           "case-005,failed,0.01,apic,,1,0.5,5,77\n");
        for (int i = 0; i < 6; ++i)
            putRun(QString("case-00%1").arg(i), QByteArray::number(10 + i));
        put("case-005/run.json",
            R"({"status": "failed", "error": "Diverged", "steps": 1, "planned_steps": 4})");
    }

    QString path(const QString& name = ".") const
    {
        return QDir::cleanPath(folder.filePath("study/" + name));
    }

    static constexpr auto kPreset = R"({"name": "Slosh", "scene": {"probes": [{"name": "wall"}]}})";
    QTemporaryDir folder;
};

} // namespace meniscus::test
