#include "ui/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <QWidget>

namespace meniscus::ui {
namespace {

QPixmap rendered(const QString& name, QSize size)
{
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(":/icons/" + name + ".svg").render(&painter);
    return pixmap;
}

class ThemedIconEngine : public QIconEngine
{
public:
    ThemedIconEngine(const QString& name, float opacity) : m_name(name), m_opacity(opacity) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(m_name, m_opacity); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        if (size.isEmpty()) // of a button that a small window has squeezed
            return {};
        QPixmap pixmap = rendered(m_name, size);
        QPainter painter(&pixmap);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        QColor ink = QApplication::palette().color(group, mode == QIcon::Selected ? QPalette::HighlightedText
                                                                                  : QPalette::WindowText);
        ink.setAlphaF(m_opacity * ink.alphaF());
        painter.fillRect(pixmap.rect(), ink);
        return pixmap;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString m_name;
    float m_opacity;
};

} // namespace

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness();
}

QIcon themedIcon(const QString& name)
{
    return QIcon(new ThemedIconEngine(name, 0.8f));
}

QIcon faintIcon(const QString& name)
{
    return QIcon(new ThemedIconEngine(name, 0.4f));
}

QIcon applicationIcon()
{
    return {rendered("meniscus", {128, 128})};
}

QColor problemColor()
{
    return QColor::fromRgb(isDark(QApplication::palette()) ? 0xff8a80 : 0xb3261e);
}

void mute(QWidget& label)
{
    label.setForegroundRole(QPalette::PlaceholderText);
}

} // namespace meniscus::ui
