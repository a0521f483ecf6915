// Remembers the latest results of a costly function, within a budget of memory.
#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

namespace meniscus {

template <typename Key, typename Result>
class Recent
{
public:
    using BytesOf = size_t (*)(const Result&);

    explicit Recent(BytesOf bytesOf) : m_bytesOf(bytesOf) {}

    template <typename Make>
    std::shared_ptr<const Result> get(const Key& key, const Make& make)
    {
        if (auto known = lookUp(key, nullptr))
            return known;
        // Without the lock, so that the window never waits for what another thread is making.
        return lookUp(key, std::make_shared<const Result>(make()));
    }

private:
    struct Entry
    {
        Key key;
        std::shared_ptr<const Result> result;
    };

    /// Takes `made`, if there is one, for a key that is new.
    std::shared_ptr<const Result> lookUp(const Key& key, const std::shared_ptr<const Result>& made)
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = std::ranges::find(m_entries, key, &Entry::key);
        if (found != m_entries.end()) {
            m_entries.splice(m_entries.begin(), m_entries, found);
        } else if (made) {
            m_entries.push_front({key, made});
            forgetOldest();
        } else {
            return nullptr;
        }
        return m_entries.front().result;
    }

    void forgetOldest()
    {
        constexpr size_t kMaxBytes = 256'000'000, kMaxEntries = 256;
        size_t bytes = 0, count = 0;
        for (const Entry& entry : m_entries) {
            bytes += m_bytesOf(*entry.result);
            if (count == kMaxEntries || (count > 0 && bytes > kMaxBytes))
                break;
            ++count;
        }
        m_entries.resize(count);
    }

    BytesOf m_bytesOf;
    std::mutex m_mutex;
    std::list<Entry> m_entries; ///< the newest first
};

} // namespace meniscus
