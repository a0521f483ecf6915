// Tells a user what is wrong with a command line that doesn't parse, and what was probably meant.
#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace meniscus::app {

struct CommandSyntax
{
    QString name; ///< empty for the workbench
    QStringList options;
};

/// How far the parser got.
struct Usage
{
    std::vector<CommandSyntax> commands;
    QString command;
    std::optional<QString> leadingWord; ///< before any command, and so taken for the workbench's preset
    QStringList extras;                 ///< what nothing took
    bool lacksFolder = false;           ///< the command needs --out, and has none

    /// Throws if a word is left over, or a lone word is more like a command than a preset.
    void refuseStrayWords() const;
    /// Throws CLI11's message, in plainer words where it has to.
    [[noreturn]] void refuse(const QString& parserMessage) const;
};

} // namespace meniscus::app
