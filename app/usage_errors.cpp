#include "app/usage_errors.h"

#include "core/error.h"
#include "core/preset/preset_file.h"
#include "core/text.h"

#include <QFileInfo>

namespace meniscus::app {
namespace {

QString pointerToHelp(const QString& command)
{
    return QString("See \"meniscus %1--help\".").arg(command.isEmpty() ? command : command + ' ');
}

QStringList firstWords(const Usage& usage)
{
    QStringList words;
    for (const CommandSyntax& command : usage.commands)
        if (!command.name.isEmpty())
            words.append(command.name);
    return words << "--help" << "--version";
}

bool isPreset(const QString& word)
{
    return builtInPresetNames().contains(word) || QFileInfo::exists(word);
}

bool resemblesCommand(const QString& word, const QStringList& commands)
{
    const bool isPath = word.contains('/') || word.contains('.');
    return !isPath && !word.isEmpty() && !isPreset(word) &&
           suggestion(word, builtInPresetNames() + commands) == suggestion(word, commands);
}

QString aboutOption(const Usage& usage, const QString& word)
{
    const QString option = word.section('=', 0, 0);
    const QStringList& own = std::ranges::find(usage.commands, usage.command, &CommandSyntax::name)->options;
    if (own.contains(option))
        return QString("%1 stands after \"--\", which ends the options. Leave that out.").arg(option);
    for (const CommandSyntax& other : usage.commands)
        if (!other.name.isEmpty() && other.options.contains(option))
            return QString("%1 is an option of the command \"%2\", and not of %3. %4")
                .arg(option, other.name,
                     usage.command.isEmpty() ? "the workbench" : '"' + usage.command + '"',
                     pointerToHelp(other.name));
    return QString("unknown option \"%1\". %2 %3")
        .arg(word, suggestion(option, own), pointerToHelp(usage.command));
}

QString aboutExtra(const Usage& usage, const QString& word)
{
    if (word.startsWith('-'))
        return aboutOption(usage, word);
    if (word.startsWith(u'–') || word.startsWith(u'—'))
        return QString("\"%1\" begins with a dash from a word processor. Type two hyphens.").arg(word);
    if (word.contains('='))
        return QString("\"%1\" stands alone. Put --set before each KEY=VALUE, and no spaces in it.")
            .arg(word);
    return QString("\"%1\" is one argument too many. %2")
        .arg(word, usage.lacksFolder ? "If it is the folder to write into, put --out before it."
                                     : pointerToHelp(usage.command));
}

} // namespace

void Usage::refuseStrayWords() const
{
    if (leadingWord && !command.isEmpty())
        throw badInput(QString("\"%1\" stands before the command \"%2\", which must come first. %3")
                           .arg(*leadingWord, command, pointerToHelp(command)));
    if (leadingWord && resemblesCommand(*leadingWord, firstWords(*this)))
        throw badInput(QString("unknown command \"%1\". %2")
                           .arg(*leadingWord, suggestion(*leadingWord, firstWords(*this))));
    if (!extras.isEmpty())
        throw badInput(aboutExtra(*this, extras.front()));
}

void Usage::refuse(const QString& parserMessage) const
{
    const QString option = parserMessage.section(':', 0, 0);
    QString message = parserMessage;
    if (message.contains(": At most "))
        message = option + " is given more than once. Keep one";
    else if (message.endsWith(" missing"))
        message = option + " has no value after it";
    throw badInput(message + ". " + pointerToHelp(command));
}

} // namespace meniscus::app
