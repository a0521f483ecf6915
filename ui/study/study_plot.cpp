#include "ui/study/study_plot.h"

#include "core/error.h"
#include "core/preset/preset_file.h"
#include "ui/chart/chart_view.h"
#include "ui/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QToolButton>

#include <QDoubleSpinBox>
#include <QLabel>
#include <numeric>

namespace meniscus::ui {

StudyPlot::StudyPlot(QWidget* gallery)
    : m_result(new QComboBox),
      m_kind(new QComboBox),
      m_knob(new QComboBox),
      m_export(new QAction("&Export Chart…", this)),
      m_view(new ChartView("Study chart")),
      m_gallery(gallery)
{
    m_kind->addItems(statisticLabels() << "over time" << "pass costs" << "pictures");
    auto* bar = new QHBoxLayout;
    bar->setSpacing(2);
    for (const auto& [list, name] : {std::pair(m_result, "Result"), {m_kind, "View"}, {m_knob, "Against"}}) {
        list->setAccessibleName(name);
        list->setToolTip(name);
        list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        list->setMinimumWidth(4 * fontMetrics().height());
        list->setMaxVisibleItems(24);
        bar->addWidget(list);
        connect(list, &QComboBox::activated, this, [this, list] {
            if (list == m_result)
                m_chosenResult = list->currentData().toString();
            if (list == m_kind)
                m_range.reset();
            refresh();
        });
    }
    m_export->setIconText("Export…");
    m_export->setEnabled(false);
    QToolButton* save = flatButton(m_export);
    save->setAccessibleName("Export the study's chart");
    bar->addStretch();
    bar->addWidget(save);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(bar);
    column->addWidget(m_window);
    column->addWidget(m_view, 1);
    column->addWidget(m_gallery, 1);
    m_window->hide();
    m_gallery->hide();

    connect(m_export, &QAction::triggered, this, [this] { ExportDialog(chartToExport(), window()).exec(); });
    connect(m_view, &ChartView::zoomed, this, [this](double factor, double at) { zoom(factor, at, 0); });
    connect(m_view, &ChartView::panned, this, [this](double by) { zoom(1, 0, by); });
    connect(m_view, &ChartView::selected, this, [this](std::optional<Interval> range) {
        if (m_kind->currentIndex() != CurvesView)
            return;
        m_ends[0]->setValue(range ? range->from : m_table->from);
        m_ends[1]->setValue(range ? range->to : 0);
    });
    connect(m_view, &ChartView::wholeWanted, this, [this] {
        m_range.reset();
        showChart(m_view->chart());
    });
}

void StudyPlot::setTable(const StudyTable& table, std::vector<size_t> cases)
{
    m_cases = std::move(cases);
    const auto before = std::exchange(m_table, std::make_shared<StudyTable>(table));
    if (before->folder != table.folder) {
        m_range.reset();
        m_ends[1]->setValue(0);
        if (table.cases.size() == 1)
            m_kind->setCurrentIndex(CurvesView);
    }
    if (before->folder != table.folder || before->from != table.from)
        m_ends[0]->setValue(table.from);
    if (before->columns != table.columns)
        listColumns();
    // Results appear only as the first case ends.
    if (table.period && (before->folder != table.folder || before->columns != table.columns))
        showResponse(*table.period);
    else if (!table.period && before->folder != table.folder &&
             m_kind->currentIndex() == int(Statistic::Response))
        m_kind->setCurrentIndex(int(Statistic::Last));
    // A case that is merely further on changes no result.
    const auto isAlike = [](auto& a, auto& b) { return a.status == b.status && a.cells == b.cells; };
    if (m_kind->currentIndex() >= CurvesView || before->folder != table.folder ||
        before->columns != table.columns || !std::ranges::equal(before->cases, table.cases, isAlike))
        refresh();
}

void StudyPlot::setCases(std::vector<size_t> cases)
{
    m_cases = std::move(cases);
    if (m_kind->currentIndex() >= CurvesView)
        refresh();
}

ChartExport StudyPlot::chartToExport() const
{
    const QString subject =
        m_kind->currentIndex() == CostsView ? "pass costs" : m_result->currentData().toString();
    return {m_view->chart(), fileStemFor(QFileInfo(m_table->folder).fileName() + ' ' + subject)};
}

QWidget* StudyPlot::createWindowFields()
{
    auto* fields = new QWidget;
    auto* row = new QHBoxLayout(fields);
    row->setContentsMargins({});
    for (QDoubleSpinBox*& box : m_ends) {
        const bool isStart = &box == m_ends.data();
        box = new QDoubleSpinBox;
        box->setAccessibleName(isStart ? "From" : "To");
        box->setLocale(QLocale::c());
        box->setDecimals(3);
        box->setRange(0, 1e6);
        box->setSingleStep(0.1);
        box->setSuffix(" s");
        box->setSpecialValueText(isStart ? "the start" : "the end");
        box->setKeyboardTracking(false);
        connect(box, &QDoubleSpinBox::valueChanged, this,
                [this] { m_kind->currentIndex() == CurvesView ? showChart(m_view->chart()) : refresh(); });
        row->addWidget(new QLabel(isStart ? "Statistics from" : "to"));
        row->addWidget(box);
    }
    row->addStretch();
    return fields;
}

std::optional<Interval> StudyPlot::timeWindow() const
{
    const Interval range{m_ends[0]->value(), m_ends[1]->value() > 0 ? m_ends[1]->value() : INFINITY};
    return range == Interval{0, INFINITY} ? std::nullopt : std::optional(range);
}

void StudyPlot::listColumns()
{
    const QVariant knob = m_knob->currentData();
    m_result->clear();
    m_knob->clear();
    for (const StudyColumn& column : m_table->columns) {
        if (column.role == StudyColumn::Role::Result)
            m_result->addItem(column.title(), column.key);
        else if (column.role == StudyColumn::Role::Knob)
            m_knob->addItem("by " + column.title(), column.key);
    }
    m_knob->addItem("by run");
    m_knob->setCurrentIndex(knob.isValid() ? std::max(m_knob->findData(knob), 0) : 0);
    if (const int chosen = m_result->findData(m_chosenResult); chosen >= 0)
        m_result->setCurrentIndex(chosen);
    else if (const auto leading = leadingResult(*m_table))
        m_result->setCurrentIndex(m_result->findData(m_table->columns[*leading].key));
}

void StudyPlot::showResponse(size_t period)
{
    if (m_kind->currentIndex() == int(Statistic::Last))
        m_kind->setCurrentIndex(int(Statistic::Response));
    m_knob->setCurrentIndex(m_knob->findData(m_table->columns[period].key));
    if (const auto result = respondingResult(*m_table); result && m_result->findData(m_chosenResult) < 0)
        m_result->setCurrentIndex(m_result->findData(m_table->columns[*result].key));
}

void StudyPlot::refresh()
{
    const int kind = m_kind->currentIndex();
    m_result->setEnabled(kind < CostsView);
    m_knob->setEnabled(kind < CurvesView);
    m_window->setVisible(kind > int(Statistic::Last) && kind <= CurvesView);
    m_view->setSelectable(kind == CurvesView);
    m_view->setVisible(kind != PicturesView);
    m_gallery->setVisible(kind == PicturesView);
    if (kind == PicturesView)
        return m_export->setEnabled(false);
    std::vector<size_t> cases = m_cases;
    std::erase_if(cases, [this](size_t i) { return i >= m_table->cases.size(); });
    if (cases.empty()) {
        cases.resize(m_table->cases.size());
        std::iota(cases.begin(), cases.end(), 0);
    }
    const auto result = m_table->find(m_result->currentData().toString());
    const auto knob = m_table->find(m_knob->currentData().toString());
    m_errand.run([=, this, table = m_table, within = timeWindow()]() -> std::function<void()> {
        Chart chart;
        try {
            chart = kind == CostsView    ? passCostsChart(*table, cases)
                    : !result            ? studyChart(*table)
                    : kind == CurvesView ? curvesChart(*table, cases, table->columns[*result])
                                         : resultChart(*table, *result, knob, Statistic(kind), within);
        } catch (const std::exception& exception) {
            chart.emptyText = describe(exception);
        }
        return [this, chart] { showChart(chart); };
    });
}

void StudyPlot::zoom(double factor, double around, double by)
{
    if (m_kind->currentIndex() != CurvesView)
        return;
    double whole = 0;
    for (const Chart::Series& series : m_view->chart().series)
        whole = std::max(whole, series.points.isEmpty() ? 0 : series.points.back().x());
    m_range = zoomedRange(m_range.value_or(Interval{0, whole}), whole, factor, around, by);
    showChart(m_view->chart());
}

void StudyPlot::showChart(Chart chart)
{
    chart.x.range = m_range;
    chart.bands.clear();
    if (const auto range = timeWindow(); range && m_kind->currentIndex() == CurvesView)
        chart.bands.push_back({*range, {}});
    m_export->setEnabled(
        std::ranges::any_of(chart.series, [](auto& each) { return !each.points.isEmpty(); }));
    m_view->setChart(std::move(chart));
}

} // namespace meniscus::ui
