// A real Slurm of one node, in a temporary folder and on loopback only, for as long as the object lives.
#pragma once

#include "tests/app/program.h"

#include <QStandardPaths>
#include <QSysInfo>

#include <arpa/inet.h>
#include <csignal>
#include <pwd.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace meniscus::test {

class SlurmCluster
{
public:
    static QString find(const QString& program)
    {
        return QStandardPaths::findExecutable(program, qEnvironmentVariable("PATH").split(':')
                                                           << "/usr/sbin");
    }

    static bool isInstalled()
    {
        return std::ranges::none_of(QStringList{"munged", "mungekey", "slurmctld", "slurmd", "sbatch"},
                                    [](const QString& program) { return find(program).isEmpty(); });
    }

    SlurmCluster()
    {
        // munged wants everyone to be able to reach its socket.
        QFile::setPermissions(m_folder.path(),
                              QFile::permissions(m_folder.path()) | QFile::ExeGroup | QFile::ExeOther);
        writeFile(m_folder.filePath("slurm.conf"), configuration().toUtf8());
        // Two harmless device files stand for GPUs, so that Slurm has some to grant.
        writeFile(m_folder.filePath("gres.conf"), "Name=gpu File=/dev/null\nName=gpu File=/dev/zero\n");
        const QString key = "--key-file=" + m_folder.filePath("key");
        run("mungekey", {"--create", "--keyfile=" + m_folder.filePath("key")});
        start(m_munge, "munged",
              {"--foreground", key, "--socket=" + m_folder.filePath("munge"),
               "--pid-file=" + m_folder.filePath("munge.pid"), "--seed-file=" + m_folder.filePath("seed")});
        if (!QTest::qWaitFor([this] { return QFileInfo::exists(m_folder.filePath("munge")); }))
            return;
        start(m_controller, "slurmctld", {"-D"});
        start(m_node, "slurmd", {"-D", "-N", "node"});
    }

    ~SlurmCluster()
    {
        // A task's own daemon would outlive the others.
        if (m_controller.state() == QProcess::Running) {
            run("scancel", {"--partition=main"});
            if (!QTest::qWaitFor([this] { return run("squeue", {"--noheader"}).isEmpty(); }, 30'000))
                qWarning("Some jobs have not ended.");
        }
        for (QProcess* daemon : {&m_node, &m_controller, &m_munge}) {
            daemon->terminate();
            daemon->waitForFinished(5000);
        }
    }

    Q_DISABLE_COPY_MOVE(SlurmCluster)

    /// Points Slurm's commands at this cluster, and at no other.
    QProcessEnvironment reach(QProcessEnvironment environment) const
    {
        for (const QString& name : environment.keys())
            if (name.startsWith("SLURM_") || name.startsWith("SBATCH_") || name.startsWith("SQUEUE_"))
                environment.remove(name);
        environment.insert("SLURM_CONF", m_folder.filePath("slurm.conf"));
        return environment;
    }

    QString run(const QString& program, const QStringList& arguments) const
    {
        QProcess process;
        process.setProcessEnvironment(reach(QProcessEnvironment::systemEnvironment()));
        process.start(find(program), arguments);
        return outcomeOf(process).out.trimmed();
    }

    bool isReady() const { return run("sinfo", {"--noheader", "--format=%T"}) == "idle"; }
    QByteArray log() const { return contentOf(m_folder.filePath("log")); }

private:
    static QString freePort()
    {
        const int listener = socket(AF_INET, SOCK_STREAM, 0);
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address;
        auto* any = reinterpret_cast<sockaddr*>(&address);
        const bool found = bind(listener, any, size) == 0 && getsockname(listener, any, &size) == 0;
        close(listener);
        return QString::number(found ? ntohs(address.sin_port) : 0);
    }

    QString configuration() const
    {
        return QString(R"(ClusterName=test
SlurmctldHost=%1(127.0.0.1)
SlurmUser=%2
SlurmdUser=%2
SlurmctldPort=%4
SlurmdPort=%5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=%3/munge
StateSaveLocation=%3/state
SlurmdSpoolDir=%3/spool
SlurmctldPidFile=%3/slurmctld.pid
SlurmdPidFile=%3/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
MaxArraySize=4
GresTypes=gpu
NodeName=node NodeHostname=%1 NodeAddr=127.0.0.1 CPUs=4 Gres=gpu:2
PartitionName=main Nodes=node Default=YES
)")
            .arg(QSysInfo::machineHostName().section('.', 0, 0), getpwuid(getuid())->pw_name, m_folder.path(),
                 freePort(), freePort());
    }

    void start(QProcess& daemon, const QString& program, const QStringList& arguments) const
    {
        daemon.setProcessEnvironment(reach(QProcessEnvironment::systemEnvironment()));
        daemon.setWorkingDirectory(m_folder.path());
        daemon.setProcessChannelMode(QProcess::MergedChannels);
        daemon.setStandardOutputFile(m_folder.filePath("log"), QIODevice::Append);
        daemon.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); }); // if the test crashes
        daemon.start(find(program), arguments);
        daemon.waitForStarted();
    }

    QTemporaryDir m_folder;
    QProcess m_munge;
    QProcess m_controller;
    QProcess m_node;
};

} // namespace meniscus::test
