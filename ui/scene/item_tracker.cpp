#include "ui/scene/item_tracker.h"

namespace meniscus::ui {
namespace {

constexpr qsizetype kMostRemembered = 4000;

bool haveOneName(const Values& a, const Values& b)
{
    const Value name = a.value("name", QString());
    return name != Value(QString()) && name == b.value("name");
}

} // namespace

void ItemTracker::follow(const Scene& scene)
{
    QStringList lists = m_scene.keys() + scene.keys();
    lists.removeDuplicates();
    for (const QString& list : std::as_const(lists))
        if (m_scene.value(list) != scene.value(list))
            m_ids[list] = followList(list, scene.value(list));
    m_scene = scene;
}

QList<ItemRef> ItemTracker::find(const QSet<Id>& ids) const
{
    QList<ItemRef> found;
    for (const auto& [list, own] : m_ids.asKeyValueRange())
        for (qsizetype index = 0; index < own.size(); ++index)
            if (ids.contains(own[index]))
                found.append({list, index});
    return found;
}

QList<ItemTracker::Id> ItemTracker::followList(const QString& list, const QList<Values>& after)
{
    const QList<Values> before = m_scene.value(list);
    QList<Id> left = m_ids.value(list); // -1 once it is found again
    // Edits keep the order, so in a list of the same length each item is still in its place.
    if (before.size() == after.size())
        return left;
    QList<Id> ids(after.size(), -1);
    const auto match = [&](const auto& isSame) {
        for (qsizetype i = 0; i < after.size(); ++i)
            for (qsizetype j = 0; j < before.size() && ids[i] < 0; ++j)
                if (left[j] >= 0 && isSame(i, j))
                    ids[i] = std::exchange(left[j], -1);
    };
    match([&](qsizetype i, qsizetype j) { return after[i] == before[j]; });
    match([&](qsizetype i, qsizetype j) { return haveOneName(after[i], before[j]); });

    for (qsizetype i = 0; i < after.size(); ++i) {
        if (ids[i] >= 0)
            continue;
        const auto returned = std::ranges::find_if(m_removed, [&](const Removed& removed) {
            return removed.list == list && removed.item == after[i];
        });
        ids[i] = m_expectsNew || returned == m_removed.end()
                     ? m_next++
                     : m_removed.takeAt(returned - m_removed.begin()).id;
    }
    for (qsizetype j = 0; j < before.size(); ++j)
        if (left[j] >= 0)
            m_removed.prepend({list, before[j], left[j]});
    if (m_removed.size() > kMostRemembered)
        m_removed.resize(kMostRemembered);
    return ids;
}

} // namespace meniscus::ui
