#include "ui/waiting.h"

#include "core/preset/named_files.h"

#include <QFileInfo>
#include <QLabel>
#include <QProgressDialog>
#include <QThreadPool>
#include <QTimer>

#include <future>

namespace meniscus::ui {
namespace {

constexpr std::chrono::milliseconds kUnnoticedWait(150);
constexpr std::chrono::milliseconds kWorkPoll(20);

} // namespace

bool waitForWork(QWidget& parent, const QString& note, std::function<void()> work)
{
    std::packaged_task<void()> task(std::move(work));
    std::future<void> outcome = task.get_future();
    QThreadPool::globalInstance()->start(std::move(task)); // the application waits for the pool as it ends
    if (outcome.wait_for(kUnnoticedWait) != std::future_status::ready) {
        QProgressDialog dialog(note, "Cancel", 0, 0, &parent);
        dialog.setWindowTitle("Meniscus");
        dialog.findChild<QLabel*>()->setTextFormat(Qt::PlainText);
        QTimer poll;
        poll.callOnTimeout([&] {
            if (outcome.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
                dialog.accept();
        });
        poll.start(kWorkPoll);
        if (dialog.exec() != QDialog::Accepted)
            return false;
    }
    outcome.get();
    return true;
}

bool waitForFiles(QWidget& parent, const Preset& preset)
{
    const QStringList files = namedFiles(preset);
    if (files.isEmpty())
        return true;
    const QString what =
        files.size() == 1 ? QFileInfo(files.front()).fileName() : QString("%1 files").arg(files.size());
    return waitForWork(parent, "Reading " + what + "…", [preset] { preset.type->check(preset); });
}

} // namespace meniscus::ui
