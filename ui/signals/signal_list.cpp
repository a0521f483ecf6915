#include "ui/signals/signal_list.h"

#include "core/lab/lab.h"
#include "ui/controls.h"

#include <QContextMenuEvent>
#include <QMenu>

#include <ranges>

namespace meniscus::ui {
namespace {

constexpr int kMetricRole = Qt::UserRole;
constexpr int kGhostRole = Qt::UserRole + 1;

} // namespace

SignalList::SignalList(Lab& lab, SignalModel& model) : m_lab(lab), m_model(model)
{
    setAccessibleName("Signals and runs");
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    follow();
    connect(&model, &SignalModel::changed, this, &SignalList::follow);
    connect(this, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) { take(*item); });
}

std::optional<Metric> SignalList::currentMetric() const
{
    for (const Metric& metric : m_model.offered())
        if (currentItem() && currentItem()->isSelected() && currentItem()->data(kMetricRole) == metric.key)
            return metric;
    const std::vector<Metric> chosen = m_model.chosen();
    return chosen.empty() ? std::nullopt : std::optional(chosen.front());
}

void SignalList::contextMenuEvent(QContextMenuEvent* event)
{
    const Ghosts::Ghost ghost =
        ghostOf(event->reason() == QContextMenuEvent::Mouse ? itemAt(event->pos()) : currentItem());
    if (!ghost)
        return;
    QMenu menu(this);
    menu.addAction("Show &Beside", this, [&] { emit wantedBeside(*ghost); });
    menu.addAction("&Forget", this, [&] { m_lab.forget(ghost); });
    menu.exec(event->globalPos());
}

/// Rows are used again, so that the scroll bar and the highlight stay.
void SignalList::follow()
{
    const QSignalBlocker blocker(this);
    int rows = 0;
    const auto addRow = [&](const QString& text, std::optional<bool> isTicked) {
        QListWidgetItem* row = rows < count() ? item(rows) : new QListWidgetItem(this);
        ++rows;
        row->setText(text);
        row->setToolTip(plainTip(text));
        row->setFlags(isTicked ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable
                               : Qt::NoItemFlags);
        row->setData(Qt::CheckStateRole,
                     isTicked ? QVariant(*isTicked ? Qt::Checked : Qt::Unchecked) : QVariant());
        row->setData(kMetricRole, {});
        row->setData(kGhostRole, {});
        return row;
    };
    const std::vector<Metric> chosen = m_model.chosen();
    const auto addMetrics = [&](bool ofProbes, const QString& heading) {
        for (bool isFirst = true; const Metric& metric : m_model.offered()) {
            if (metric.quantity.isEmpty() == ofProbes)
                continue;
            if (std::exchange(isFirst, false) && rows > 0)
                addRow(heading, {});
            addRow(metric.label, std::ranges::count(chosen, metric) > 0)->setData(kMetricRole, metric.key);
        }
    };
    addMetrics(true, {});
    addMetrics(false, "Whole simulation");
    const std::vector<Ghosts::Ghost>& ghosts = m_lab.current().ghosts.list();
    if (!ghosts.empty())
        addRow("Earlier runs", {});
    for (const Ghosts::Ghost& ghost : ghosts | std::views::reverse)
        addRow(ghost->titleBeside(m_lab.preset()), m_model.shows(ghost))->setData(kGhostRole, ghost->name);
    while (count() > rows)
        delete takeItem(rows);
}

void SignalList::take(const QListWidgetItem& item)
{
    const bool isTicked = item.checkState() == Qt::Checked;
    if (const Ghosts::Ghost ghost = ghostOf(&item))
        m_model.setShown(ghost, isTicked);
    else if (const QVariant key = item.data(kMetricRole); key.isValid())
        m_model.setChosen(key.toString(), isTicked);
}

Ghosts::Ghost SignalList::ghostOf(const QListWidgetItem* item) const
{
    for (const Ghosts::Ghost& ghost : m_lab.current().ghosts.list())
        if (item && item->data(kGhostRole) == ghost->name)
            return ghost;
    return nullptr;
}

} // namespace meniscus::ui
