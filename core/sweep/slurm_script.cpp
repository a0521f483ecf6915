#include "core/sweep/slurm_script.h"

#include "core/preset/preset_file.h"

#include <QRegularExpression>

namespace meniscus {
namespace {

// No user's text stands in an #SBATCH line, where Slurm has its own rules for quotes and percent signs. The
// preset is safe between its quoted marks, as JSON has no line that could be taken for the second.
constexpr auto kScriptText = R"sh(#!/bin/bash
#SBATCH --job-name=meniscus
#SBATCH --array=%1
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
unset SLURM_STEP_GPUS # of the shell that submitted this, as a batch job has none
folder=%2
mkdir -p "$folder/logs"
cd "$folder"

case $SLURM_ARRAY_TASK_ID in
%3
esac
exec >>"logs/$name.log" 2>&1
echo "Started at $(date +%s%N) on ${SLURMD_NODENAME:-} with GPUs [${SLURM_JOB_GPUS:-}]"

cat >"logs/$name.json" <<'PRESET'
%4PRESET

# A task that was requeued goes on from its checkpoint. With exec, Slurm's SIGTERM reaches the run itself.
if [[ -e $name ]]; then set -- "$@" --resume; fi
exec %5 run "logs/$name.json" --out "$name" %6 "$@"
)sh";

QString shellWords(QStringList words)
{
    for (QString& word : words)
        word = shellQuoted(word);
    return words.join(' ');
}

} // namespace

QString shellQuoted(const QString& text)
{
    static const QRegularExpression plain(QRegularExpression::anchoredPattern("[A-Za-z0-9_./=:,+-]+"));
    if (plain.match(text).hasMatch())
        return text;
    QString quoted = "'";
    for (const QChar letter : text) {
        if (letter == '\'')
            quoted += R"('\'')";
        else if (letter.unicode() < ' ') // sbatch refuses a script that has a DOS line break anywhere
            quoted += QString(R"('$'\x%1'')").arg(int(letter.unicode()), 2, 16, QChar('0'));
        else
            quoted += letter;
    }
    return quoted + '\'';
}

QString arraySpecification(const QList<qsizetype>& cases, qsizetype jobs)
{
    QStringList ranges;
    for (qsizetype first = 0, last = 0; first < cases.size(); first = ++last) {
        while (last + 1 < cases.size() && cases[last + 1] == cases[last] + 1)
            ++last;
        ranges.append(QString::number(cases[first]) +
                      (last > first ? '-' + QString::number(cases[last]) : ""));
    }
    return ranges.join(',') + (jobs > 0 ? '%' + QString::number(jobs) : "");
}

QByteArray slurmScript(const SweepRequest& request, const QList<qsizetype>& cases, qsizetype jobs)
{
    QStringList branches;
    for (const qsizetype index : cases)
        branches.append(
            QString("  %1) name=%2; set -- %3 ;;")
                .arg(QString::number(index), caseFolder(index), shellWords(request.settingsOf(index))));
    // All in one call, or a later one would fill in a "%1" of the user's.
    return QString(kScriptText)
        .arg(arraySpecification(cases, jobs), shellQuoted(QDir(request.folder).absolutePath()),
             branches.join('\n'), QString::fromUtf8(formatPreset(request.resolved(request.base), {})),
             shellQuoted(request.program), shellWords(request.runOptions))
        .toUtf8();
}

std::optional<TaskStart> taskStartIn(const QString& logPath)
{
    static const QRegularExpression line(R"(^Started at (\d+) on (.*)$)");
    QFile log(logPath);
    std::optional<TaskStart> start;
    if (!log.open(QIODevice::ReadOnly))
        return start;
    while (!log.atEnd())
        if (const auto match = line.match(QString::fromUtf8(log.readLine())); match.hasMatch())
            start = {match.captured(2), match.captured(1).toLongLong() / 1'000'000};
    return start;
}

} // namespace meniscus
