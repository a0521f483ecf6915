#include "core/study/export_kinds.h"

#include "core/error.h"
#include "core/text.h"

#include <QDir>
#include <QRegularExpression>

#include <array>

namespace meniscus {
namespace {

constexpr int kNumberDigits = 5;
constexpr std::array kExportKinds{&kFrameExport, &kSurfaceExport, &kParticleExport, &kGridExport};

QStringList numberedFiles(const QDir& top, qint64 first)
{
    QStringList files;
    for (const ExportKind* kind : kExportKinds) {
        const QRegularExpression numbered(
            QString(R"(^%1_(\d{%2,})\.%3$)").arg(kind->stem, QString::number(kNumberDigits), kind->suffix));
        for (const QString& name : QDir(top.filePath(kind->name)).entryList(QDir::Files | QDir::System))
            if (const auto match = numbered.match(name);
                match.hasMatch() && match.captured(1).toLongLong() >= first)
                files.append(QString(kind->name) + '/' + name);
    }
    return files;
}

QStringList presentFiles(const QDir& top, QStringList names)
{
    names.removeIf([&](const QString& name) {
        const QFileInfo file(top.filePath(name));
        return !file.exists() && !file.isSymLink();
    });
    return names;
}

void removeExported(const QDir& top, const QStringList& names)
{
    for (const QString& name : names)
        if (QFile file(top.filePath(name)); !file.remove())
            throw badInput(QString("%1: can't be removed (%2). Remove it yourself, or choose another folder.")
                               .arg(file.fileName(), file.errorString()));
    for (const ExportKind* kind : kExportKinds)
        top.rmdir(kind->name);
}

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
    throw badInput(QString("unknown kind \"%1\". %2").arg(name, suggestion(name, names)));
}

QStringList exportTopFiles()
{
    QStringList names{kExportTable, kExportVideo};
    for (const ExportKind* kind : exportKinds())
        if (kind->collection)
            names.append(kind->collection);
    return names;
}

QStringList exportedFiles(const QString& folder)
{
    return presentFiles(folder, exportTopFiles()) + numberedFiles(folder, 0);
}

void removeExports(const QString& folder)
{
    removeExported(folder, exportedFiles(folder));
}

void removeExportsFrom(const QString& folder, qint64 number)
{
    removeExported(folder, presentFiles(folder, {kExportVideo}) + numberedFiles(folder, number));
}

} // namespace meniscus
