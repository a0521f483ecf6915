// What the commands print: results to standard output, and all else to standard error.
#pragma once

#include <QStringList>

namespace meniscus::app {

/// Call it first. A closed stream then swallows what is printed, and a closed pipe or a limit on file size
/// fails the write and not the whole program.
void prepareStreams();

/// Each ends its text with a new line.
void printResult(const QString& text);
void printNote(const QString& text);
void printWarning(const QString& text);
void printError(const QString& text);

/// Lines up the cells of the rows in columns.
QString formatTable(const QList<QStringList>& rows);

/// Drops Qt's warnings, of which the headless platform gives harmless ones, and turns its aborts into an exit
/// code. Setting MENISCUS_DEBUG keeps both.
void hideQtMessages();

/// While it exists, standard error goes nowhere. Vulkan drivers write there as they load, even those that
/// find no card of theirs.
class DriverSilence
{
public:
    DriverSilence();
    ~DriverSilence();
    Q_DISABLE_COPY_MOVE(DriverSilence)

private:
    int m_savedDescriptor = -1;
};

} // namespace meniscus::app
