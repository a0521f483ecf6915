#include "core/export/export_kinds.h"

#include "core/error.h"
#include "core/text.h"

#include <QDir>
#include <QRegularExpression>

#include <array>

namespace meniscus {
namespace {

constexpr int kNumberDigits = 5;
constexpr std::array kExportKinds{&kFrameExport, &kSurfaceExport, &kParticleExport, &kGridExport,
                                  &kBodyExport};

} // namespace

QString ExportKind::fileName(qint64 number) const
{
    return QString("%1/%2_%3.%4")
        .arg(name, stem, QString::number(number).rightJustified(kNumberDigits, '0'), suffix);
}

QStringList ExportKind::filesIn(const QString& folder, qint64 first) const
{
    const QRegularExpression numbered(
        QString(R"(^%1_(\d{%2,})\.%3$)").arg(stem, QString::number(kNumberDigits), suffix));
    QStringList files;
    for (const QString& file : QDir(QDir(folder).filePath(name)).entryList(QDir::Files | QDir::System))
        if (const auto match = numbered.match(file);
            match.hasMatch() && match.captured(1).toLongLong() >= first)
            files.append(folderName() + file);
    return files;
}

std::span<const ExportKind* const> exportKinds()
{
    return kExportKinds;
}

const ExportKind& exportKindNamed(const QString& name)
{
    QStringList names;
    for (const ExportKind* kind : exportKinds()) {
        if (name == kind->name)
            return *kind;
        names.append(kind->name);
    }
    throw badInput(QString("unknown kind \"%1\". %2").arg(name, suggestion(name, names)));
}

QStringList exportOutputs()
{
    QStringList names{kExportTable, kExportVideo};
    for (const ExportKind* kind : exportKinds()) {
        names.append(kind->folderName());
        if (kind->collection)
            names.append(kind->collection);
    }
    return names;
}

QStringList filesOfOutputs(const QString& folder, const QStringList& outputs)
{
    QStringList files;
    for (const QString& name : outputs) {
        // A link counts even if it leads nowhere: writing through it would leave the folder.
        const QFileInfo entry(QDir(folder).filePath(name));
        if (!name.endsWith('/') && (entry.isSymLink() || (entry.exists() && !entry.isDir())))
            files.append(name);
    }
    for (const ExportKind* kind : exportKinds())
        if (outputs.contains(kind->folderName()))
            files += kind->filesIn(folder);
    return files;
}

void removeOutputFiles(const QString& folder, const QStringList& names)
{
    const QDir top(folder);
    for (const QString& name : names)
        if (QFile file(top.filePath(name)); !file.remove())
            throw badInput(QString("%1: can't be removed (%2). Remove it yourself, or choose another folder.")
                               .arg(file.fileName(), file.errorString()));
    for (const ExportKind* kind : exportKinds())
        if (!names.filter(kind->folderName()).isEmpty())
            top.rmdir(kind->name);
}

} // namespace meniscus
