// The real window under a random user, for MENISCUS_SOAK_MINUTES (20) from MENISCUS_SOAK_SEED (1).
#include "tests/ui/long/random_user.h"
#include "tests/ui/whole_window.h"

#include <QDialog>
#include <rhi/qrhi.h>

#include <malloc.h>

using namespace meniscus;
using namespace meniscus::test;

namespace {

constexpr int kRounds = 20;
/// Meanwhile the driver and Qt fill their caches.
constexpr int kWarmUpRounds = 6;
/// Of the resident memory, over all the rounds that follow.
constexpr double kMostGrowth = 0.05;
/// Qt frees a few staging buffers a frame or two late.
constexpr double kMostLeftOnDevice = 4;

double soakMinutes()
{
    return qEnvironmentVariable("MENISCUS_SOAK_MINUTES", "20").toDouble();
}

/// Without libraries, and without a software device's own memory, whose blocks are as large as the largest
/// tank has made them.
double residentMb()
{
    malloc_trim(0);
    QFile status("/proc/self/status");
    const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : "";
    return QRegularExpression(R"(RssAnon:\s*(\d+) kB)").match(text).captured(1).toDouble() * 1024 / 1e6;
}

double medianOf(QList<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Theil and Sen's estimate, which one stray value doesn't move.
double slopeOf(const QList<double>& values)
{
    QList<double> slopes;
    for (qsizetype last = 1; last < values.size(); ++last)
        for (qsizetype first = 0; first < last; ++first)
            slopes.append((values[last] - values[first]) / double(last - first));
    return medianOf(slopes);
}

/// Of what the simulations' device holds once it has freed all that is not in use.
QRhiStats heldByDevice(WholeWindow& whole)
{
    QRhiStats held;
    whole.lab.visitAndWait([&](const Runner& /*runner*/) {
        whole.device->forgetUnusedKernels();
        whole.device->freeReleasedMemory();
        held = whole.device->rhi().statistics();
    });
    return held;
}

/// Memory depends on the presets and on the window's size, so it is always measured with the same ones.
bool tidyUp(WholeWindow& whole, const RandomUser& user)
{
    Lab& lab = whole.lab;
    QMainWindow& window = whole.window;
    if (window.menuBar()->isHidden())
        user.command("F11");
    user.command("Reset Layout");
    for (QDialog* dialog : window.findChildren<QDialog*>())
        dialog->close();
    window.resize(1000, 700);
    lab.setPlaying(false);
    return std::ranges::all_of(lab.types(), [&](const SimulationType* type) {
        if (!lab.load(lab.read(type->defaultPreset)))
            return false;
        lab.takeSnapshot();
        const bool hasStepped = whole.steps();
        window.centralWidget()->repaint();
        return hasStepped;
    });
}

} // namespace

class SoakTest : public QObject
{
    Q_OBJECT

private slots:
    void theWindowOutlastsARandomUserInFlatMemory()
    {
        QTest::failOnWarning(QRegularExpression("NaN")); // Qt's, when it is to paint at no place
        WholeWindow whole(ui::Screen::Kind::Plain);      // as a user has it on a software device
        Lab& lab = whole.lab;
        QMainWindow& window = whole.window;
        window.show();
        QVERIFY(whole.steps());

        QMap<QString, int> tally;
        QStringList faults;
        QString lastMessage;
        const QObject watcher;
        connect(&lab, &Lab::stepped, &watcher, [&] { ++tally["new states"]; });
        connect(&lab, &Lab::edited, &watcher, [&] { ++tally["edits taken"]; });
        connect(&lab, &Lab::reported, &watcher, [&](Lab::Severity severity, const QString& message) {
            lastMessage = message;
            tally["errors shown"] += severity == Lab::Severity::Error;
            if (message.contains("fault in Meniscus") || message.contains("std::"))
                faults.append(message);
        });

        RandomUser user(lab, window, qEnvironmentVariable("MENISCUS_SOAK_SEED", "1").toUInt());
        QList<double> megabytes;
        QList<double> allocations;
        QList<double> deviceMegabytes;
        QElapsedTimer clock;
        clock.start();
        for (int round = 1; round <= kRounds; ++round) {
            user.command("Ctrl+1");
            lab.setPlaying(true);
            do
                ++tally[user.act()];
            while (!clock.hasExpired(qint64(soakMinutes() * 60'000 * round / kRounds)));
            QVERIFY2(tidyUp(whole, user),
                     qPrintable(lab.preset().name + " no longer runs. " + lab.activity() + lastMessage));
            QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
            const QRhiStats held = heldByDevice(whole);
            allocations.append(held.allocCount);
            deviceMegabytes.append(double(held.usedBytes) / 1e6);
            megabytes.append(residentMb());
            qInfo("Round %d: %.1f MB resident, and %.1f MB in %.0f allocations on the device", round,
                  megabytes.back(), deviceMegabytes.back(), allocations.back());
        }

        const QList<double> warm = megabytes.mid(kWarmUpRounds - 1);
        const double growth = slopeOf(warm) * double(warm.size() - 1);
        qInfo() << tally;
        qInfo("After the warm-up, the trend is %+.1f MB from %.1f MB", growth, warm.front());
        QCOMPARE_LT(growth, kMostGrowth * warm.front());
        QCOMPARE_LT(slopeOf(deviceMegabytes) * (kRounds - 1), kMostGrowth * deviceMegabytes.front());
        QCOMPARE_LE(slopeOf(allocations) * (kRounds - 1), kMostLeftOnDevice);
        QCOMPARE_GT(std::min(tally["new states"], tally["edits taken"]), kRounds);
    }
};

int main(int argc, char** argv)
{
    qputenv("QTEST_FUNCTION_TIMEOUT", QByteArray::number(qint64((soakMinutes() + 10) * 60'000)));
    return runOnVirtualDisplay<SoakTest>(argc, argv);
}

#include "soak_test.moc"
