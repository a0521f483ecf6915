// What is written over the picture, as a file of it would have it.
#pragma once

#include "gpu/annotations.h"

#include <QLayout>
#include <QPainter>
#include <QWidget>

namespace meniscus::ui {

/// It is to cover the picture. It keeps what its parent lays out above the legends.
class AnnotationOverlay : public QWidget
{
public:
    explicit AnnotationOverlay(QWidget* parent) : QWidget(parent)
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

    void setAnnotations(const gpu::Annotations& annotations)
    {
        if (std::exchange(m_annotations, annotations) != annotations)
            update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        QLayout& others = *parentWidget()->layout();
        QMargins margins = others.contentsMargins();
        margins.setBottom(qRound(m_annotations.paint(painter, size())) + 4);
        if (margins != others.contentsMargins())
            others.setContentsMargins(margins);
    }

private:
    gpu::Annotations m_annotations;
};

} // namespace meniscus::ui
