#include "core/study/export_kinds.h"

#include "core/error.h"
#include "core/text.h"

#include <QDir>
#include <QRegularExpression>

#include <array>

namespace meniscus {
namespace {

constexpr int kNumberDigits = 5;
constexpr std::array kExportKinds{&kFrameExport, &kSurfaceExport};

} // namespace

QString ExportKind::fileName(qint64 number) const
{
    return QString("%1/%2_%3.%4")
        .arg(name, stem, QString::number(number).rightJustified(kNumberDigits, '0'), suffix);
}

QString ExportKind::filePattern() const
{
    return QString(name) + '/' + stem + "_%0" + QString::number(kNumberDigits) + "d." + suffix;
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
    if (name == "particles" || name == "grid")
        throw badInput(
            QString("this version can't export \"%1\". Choose from: %2.").arg(name, names.join(", ")));
    throw badInput(QString("unknown kind \"%1\". %2").arg(name, suggestion(name, names)));
}

QStringList exportedFiles(const QString& folder)
{
    const QDir top(folder);
    QStringList files;
    for (const char* name : {kExportTable, kExportVideo})
        if (const QFileInfo file(top.filePath(name)); file.exists() || file.isSymLink())
            files.append(name);
    for (const ExportKind* kind : exportKinds()) {
        const QRegularExpression numbered(
            QString(R"(^%1_\d{%2,}\.%3$)").arg(kind->stem, QString::number(kNumberDigits), kind->suffix));
        const QStringList names = QDir(top.filePath(kind->name)).entryList(QDir::Files | QDir::System);
        for (const QString& name : names.filter(numbered))
            files.append(QString(kind->name) + '/' + name);
    }
    return files;
}

void removeExports(const QString& folder)
{
    const QDir top(folder);
    const QStringList names = exportedFiles(folder);
    for (const QString& name : names)
        if (QFile file(top.filePath(name)); !file.remove())
            throw badInput(QString("%1: can't be removed (%2). Remove it yourself, or choose another folder.")
                               .arg(file.fileName(), file.errorString()));
    for (const ExportKind* kind : exportKinds())
        top.rmdir(kind->name);
}

} // namespace meniscus
