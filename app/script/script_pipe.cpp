#include "app/script/script_pipe.h"

#include <QDeadlineTimer>

#include <array>
#include <thread>

#include <poll.h>
#include <unistd.h>

namespace meniscus::app {
namespace {

/// A process that the script has forked may keep the pipe open, so the parent is watched too.
[[noreturn]] void endWithScript(pid_t script)
{
    constexpr int kWatchMs = 200;
    pollfd hangUp{STDIN_FILENO, 0, 0};
    while (poll(&hangUp, 1, kWatchMs) <= 0 && getppid() == script) {
    }
    std::_Exit(0);
}

} // namespace

ScriptPipe::ScriptPipe()
{
    std::ignore = m_replies.open(dup(STDOUT_FILENO), QIODevice::WriteOnly | QIODevice::Unbuffered);
    dup2(STDERR_FILENO, STDOUT_FILENO); // or what a driver prints would be taken for a reply
    std::thread(endWithScript, getppid()).detach();
}

std::string ScriptPipe::nextLine()
{
    while (true) {
        m_unread.erase(0, m_unread.find_first_not_of('\n'));
        if (const size_t end = m_unread.find('\n'); end != std::string::npos) {
            std::string line = m_unread.substr(0, end);
            m_unread.erase(0, end + 1);
            return line;
        }
        // A controller's next request comes sooner than a sleeping process wakes.
        constexpr std::chrono::microseconds kWatch(300);
        for (const QDeadlineTimer watch(kWatch, Qt::PreciseTimer); !watch.hasExpired() && !hasInput();)
            std::this_thread::yield();
        std::array<char, 4096> bytes{};
        const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
        if (count == 0 || (count < 0 && errno != EINTR))
            std::_Exit(0);
        m_unread.append(bytes.data(), std::max<ssize_t>(count, 0));
    }
}

bool ScriptPipe::hasInput() const
{
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return !m_unread.empty() || poll(&input, 1, 0) > 0;
}

void ScriptPipe::send(const std::string& line)
{
    m_replies.write((line + '\n').c_str());
}

} // namespace meniscus::app
