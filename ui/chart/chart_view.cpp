#include "ui/chart/chart_view.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <QApplication>
#include <cmath>

namespace meniscus::ui {
namespace {

constexpr double kZoomPerNotch = 1.3;
constexpr double kNearPixels = 4;

QPointF nearestPoint(const QList<QPointF>& points, double x)
{
    const auto next = std::ranges::lower_bound(points, x, {}, &QPointF::x);
    const bool isLastNearer =
        next == points.end() || (next != points.begin() && x - next[-1].x() < next->x() - x);
    return isLastNearer ? next[-1] : *next;
}

QString withUnit(double value, const Chart::Axis& axis)
{
    return QString::number(value, 'g', std::abs(value) < 1000 ? 4 : 9) + ' ' + axis.unit.toHtmlEscaped();
}

} // namespace

ChartView::ChartView(const QString& name)
{
    setAccessibleName(name);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 110);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_untilSingle.setSingleShot(true);
    m_untilSingle.callOnTimeout(this, [this] { emit clicked(m_releasedAt); });
}

void ChartView::setChart(Chart chart)
{
    m_chart = filtered(std::move(chart));
    m_isStale = true;
    update();
}

/// A curve that the legend leaves out can't be hidden, as no click could bring it back.
Chart ChartView::filtered(Chart chart) const
{
    for (Chart::Series& series : chart.series)
        series.hidden =
            (m_hidden.contains(series.name) && !chart.isNamedByAxis(series)) ||
            std::ranges::any_of(series.keys, [this](const QString& key) { return m_hidden.contains(key); });
    return chart;
}

void ChartView::setPlayhead(std::optional<double> x)
{
    if (std::exchange(m_playhead, x) != x)
        update();
}

QString ChartView::valuesAt(QPointF position) const
{
    const PlotFrame& frame = m_painter.frame();
    if (!m_painter.area().contains(position))
        return {};
    QStringList rows;
    QString heading;
    for (const Chart::Series& series : m_chart.series) {
        using enum Chart::Kind;
        if (series.hidden || series.points.isEmpty() || series.kind == Level || series.kind == Column ||
            series.kind == Path)
            continue;
        const QPointF point = nearestPoint(series.points, frame.valueX(position.x()));
        heading = series.kind == Bars ? m_chart.categories.at(size_t(point.x())).name.toHtmlEscaped()
                                      : m_chart.x.label + ' ' + withUnit(point.x(), m_chart.x);
        const QString place = series.namesItsX ? " at " + withUnit(point.x(), m_chart.x) : QString();
        rows.insert(series.kind == Area ? 0 : rows.size(),
                    QString("<tr><td><font color='%1'>■</font> %2</td><td align='right'>&nbsp; %3</td></tr>")
                        .arg(ChartLook::of(*this).color(series.color).name(),
                             series.name.toHtmlEscaped() + place,
                             withUnit(point.y(), m_chart.axisOf(series.plot))));
    }
    for (const Chart::Marker& marker : m_chart.markers)
        if (std::abs(frame.pixelX(marker.at) - position.x()) <= kNearPixels)
            heading += "<br>" + marker.text.toHtmlEscaped();
    return rows.isEmpty() ? QString()
                          : "<div style='white-space:pre'><b>" + heading + "</b><table>" + rows.join("") +
                                "</table></div>";
}

void ChartView::paintEvent(QPaintEvent* /*event*/)
{
    const QSize pixels = size() * devicePixelRatio();
    if (std::exchange(m_isStale, false) || m_picture.size() != pixels) {
        if (m_picture.size() != pixels)
            m_picture = QPixmap(pixels);
        m_picture.setDevicePixelRatio(devicePixelRatio());
        QPainter painter(&m_picture);
        m_painter.paint(painter, m_chart, ChartLook::of(*this), size());
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    const QRectF area = m_painter.area();
    if (const double x = m_painter.frame().pixelX(m_playhead.value_or(NAN));
        x >= area.left() - 1 && x <= area.right() + 1) {
        painter.setPen(QPen(palette().color(QPalette::Highlight), 2));
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(palette().color(QPalette::Highlight));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
}

void ChartView::changeEvent(QEvent* event)
{
    m_isStale |= event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange;
    QWidget::changeEvent(event);
}

void ChartView::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = event->position().x();
    const bool isPlain = event->button() == Qt::LeftButton && !event->modifiers();
    m_isClick = isPlain && m_chart.bands.empty() && m_painter.area().contains(event->position());
    if (const auto series = m_painter.legend().seriesAt(event->position())) {
        if (*series < m_chart.series.size())
            toggle(m_chart.series[*series].name);
    } else if (isPlain && m_selectable) {
        m_selectingFrom = m_painter.frame().valueX(m_pressedAt);
        emit selected({});
    } else {
        m_panningFrom = m_pressedAt;
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    const PlotFrame& frame = m_painter.frame();
    const double x = event->position().x();
    m_isClick &= std::abs(x - m_pressedAt) <= kNearPixels;
    if (m_selectingFrom) {
        const double to = frame.valueX(std::clamp(x, frame.area.left(), frame.area.right()));
        if (std::abs(x - m_pressedAt) > kNearPixels)
            emit selected(Interval{std::min(*m_selectingFrom, to), std::max(*m_selectingFrom, to)});
    } else if (m_panningFrom) {
        emit panned(frame.valueX(*m_panningFrom) - frame.valueX(x));
        m_panningFrom = x;
    } else {
        const bool onLegend = m_painter.legend().seriesAt(event->position()).has_value();
        setCursor(onLegend ? Qt::PointingHandCursor : Qt::CrossCursor);
        QToolTip::showText(event->globalPosition().toPoint(),
                           onLegend ? "Click to hide or show" : valuesAt(event->position()), this);
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::exchange(m_isClick, false))
        m_untilSingle.start(QApplication::doubleClickInterval());
    m_releasedAt = event->position();
    m_selectingFrom.reset();
    m_panningFrom.reset();
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_untilSingle.stop();
    if (m_painter.area().contains(event->position()))
        emit wholeWanted();
    else
        mousePressEvent(event);
}

void ChartView::wheelEvent(QWheelEvent* event)
{
    const QPointF notches = QPointF(event->angleDelta()) / 120;
    if (std::abs(notches.x()) > std::abs(notches.y()))
        emit panned(-notches.x() * m_painter.frame().x.range.length() / 10);
    else
        emit zoomed(std::pow(kZoomPerNotch, -notches.y()), m_painter.frame().valueX(event->position().x()));
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    const ChartScale& scale = m_painter.frame().x;
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        emit panned((key == Qt::Key_Left ? -0.1 : 0.1) * scale.range.length());
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        emit zoomed(key == Qt::Key_Minus ? kZoomPerNotch : 1 / kZoomPerNotch, scale.valueAt(0.5));
    else if (key == Qt::Key_Home)
        emit wholeWanted();
    else if (key == Qt::Key_Escape)
        emit selected({});
    else
        QWidget::keyPressEvent(event);
}

/// The legend, for the keyboard. The right button pans.
void ChartView::contextMenuEvent(QContextMenuEvent* event)
{
    if (event->reason() == QContextMenuEvent::Mouse)
        return;
    QMenu menu(this);
    for (const Chart::Series& series : m_chart.series) {
        if (series.kind == Chart::Kind::Column || series.name.isEmpty() || !series.keys.isEmpty())
            continue;
        QAction* action = menu.addAction(QString(series.name).replace('&', "&&"), this,
                                         [this, name = series.name] { toggle(name); });
        action->setCheckable(true);
        action->setChecked(!series.hidden);
    }
    menu.exec(event->globalPos());
}

void ChartView::toggle(const QString& series)
{
    if (!m_hidden.remove(series))
        m_hidden.insert(series);
    setChart(m_chart);
}

} // namespace meniscus::ui
