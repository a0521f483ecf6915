// The two pipes to the script that has started this program. Each message is a line of JSON.
#pragma once

#include <QFile>

#include <string>

namespace meniscus::app {

/// It takes standard input and output for itself, and ends the program as soon as the script has gone.
class ScriptPipe
{
public:
    ScriptPipe();

    /// Waits for one.
    std::string nextLine();
    /// Whether any of one has come.
    bool hasInput() const;
    void send(const std::string& line);

private:
    QFile m_replies;
    std::string m_unread;
};

} // namespace meniscus::app
