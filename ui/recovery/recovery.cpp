#include "ui/recovery/recovery.h"

#include "core/error.h"
#include "core/lab/lab.h"
#include "core/preset/preset_file.h"

#include <QCryptographicHash>
#include <QMessageBox>
#include <QPushButton>

namespace meniscus::ui {
namespace {

/// A drag makes many edits a second, and each write waits for the disk.
constexpr int kKeepDelayMs = 500;

QString digestOf(const Preset& preset)
{
    return QCryptographicHash::hash(formatPreset(preset, {}), QCryptographicHash::Sha1).toHex();
}

QString describeEdits(const Document& document)
{
    constexpr qsizetype kMostLabels = 5;
    const QStringList labels = editLabels(document.saved, document.preset);
    const QString rest =
        labels.size() > kMostLabels ? QString(" and %1 more").arg(labels.size() - kMostLabels) : "";
    return QString("“%1”: %2%3")
        .arg(document.preset.name.left(80), labels.mid(0, kMostLabels).join(", "), rest);
}

QMessageBox::ButtonRole askToRestore(QWidget& window, const RecoveryRecord& record, const QDateTime& time)
{
    QStringList lines{QString("Meniscus ended before these changes were saved (%1):\n")
                          .arg(time.toString("d MMMM, HH:mm"))};
    for (const Document& document : record.unsaved)
        lines.append(describeEdits(document));
    QMessageBox question(QMessageBox::Question, "Unsaved Work", lines.join('\n'), QMessageBox::NoButton,
                         &window);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(question.addButton("&Restore", QMessageBox::AcceptRole));
    question.addButton("&Discard", QMessageBox::DestructiveRole);
    question.addButton("Ask &Next Time", QMessageBox::RejectRole);
    question.exec();
    return question.buttonRole(question.clickedButton());
}

} // namespace

Recovery::Recovery(Lab& lab) : m_lab(lab)
{
    keepPresent(); // first, so that a suspect stays one if this workbench dies too
    readOrphans();
    if (m_startIsSuspect || !m_orphans.empty())
        lab.hold(lab.document());
    else
        lab.setPlaying(true);

    m_delay.setSingleShot(true);
    m_delay.callOnTimeout(this, &Recovery::keepPresent);
    connect(&lab, &Lab::edited, this, [this] {
        if (!m_delay.isActive())
            m_delay.start(kKeepDelayMs);
    });
    // At once, as the first step of another preset may be the last.
    connect(&lab, &Lab::presetReplaced, this, &Recovery::keepPresent);
    connect(&lab, &Lab::saved, this, &Recovery::keepPresent);
}

void Recovery::offer(QWidget& window)
{
    for (const QString& problem : std::exchange(m_unreadable, {}))
        m_lab.report(Lab::Severity::Warning,
                     "Unsaved work from an earlier time can't be offered. " + problem);
    for (const Orphan& orphan : std::exchange(m_orphans, {})) {
        const QMessageBox::ButtonRole answer = askToRestore(window, orphan.record, orphan.file->time());
        if (answer == QMessageBox::AcceptRole)
            return restore(orphan); // older work would replace it, so that waits for the next start
        if (answer == QMessageBox::DestructiveRole)
            orphan.file->write({});
    }
    if (m_startIsSuspect)
        m_lab.report(Lab::Severity::Warning,
                     QString("Meniscus crashed or was killed while “%1” was open, so it has not started it. "
                             "If it may be too large, choose a lower quality, then press Play.")
                         .arg(m_lab.preset().name));
    else if (m_lab.current().isHeld)
        m_lab.setPlaying(true);
}

void Recovery::forget()
{
    m_delay.stop();
    keep({});
}

void Recovery::keepForNextStart()
{
    m_delay.stop();
    keep({unsavedWork(), {}});
}

void Recovery::readOrphans()
{
    for (std::unique_ptr<RecoveryFile>& file : RecoveryFile::takeOrphans()) {
        try {
            RecoveryRecord record = file->read(m_lab.types());
            m_startIsSuspect |= record.running == digestOf(m_lab.document().saved);
            if (record.unsaved.isEmpty())
                file->write({});
            else
                m_orphans.push_back({std::move(file), std::move(record)});
        } catch (const std::exception& exception) {
            m_unreadable.append(describe(exception));
        }
    }
}

/// The orphan's file goes only once all of its work is in this workbench's.
void Recovery::restore(const Orphan& orphan)
{
    QStringList refused;
    for (const Document& document : orphan.record.unsaved)
        if (!m_lab.hold(document))
            refused.append(document.preset.name);
    if (!refused.isEmpty()) {
        m_lab.report(Lab::Severity::Warning,
                     QString("The changes to “%1” stay in %2, and will be offered again.")
                         .arg(refused.join("”, “"), orphan.file->path()));
    } else if (keepPresent()) {
        orphan.file->write({});
        m_lab.report(Lab::Severity::Notice, "Your changes are back. Look over them before you press Play, in "
                                            "case they are what ended Meniscus.");
    }
}

QList<Document> Recovery::unsavedWork() const
{
    QList<Document> work;
    for (const SimulationType* type : m_lab.types())
        if (const Document* document = m_lab.documentOf(*type); document && document->isModified())
            work.insert(document == &m_lab.document() ? work.size() : 0, *document);
    return work;
}

bool Recovery::keep(const RecoveryRecord& record)
{
    try {
        if (record != m_kept)
            m_own.write(record);
        m_kept = record;
        m_hasWarned = false;
        return true;
    } catch (const std::exception& exception) {
        if (!record.unsaved.isEmpty() && !std::exchange(m_hasWarned, true))
            m_lab.report(Lab::Severity::Warning,
                         "Your changes would not outlast a crash, so save them soon. " + describe(exception));
        return false;
    }
}

bool Recovery::keepPresent()
{
    return keep({unsavedWork(), digestOf(m_lab.document().saved)});
}

} // namespace meniscus::ui
