#include "ui/chart/figure_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace meniscus::ui {

FigureForm::FigureForm(const Chart& figure, FigureEdits& edits) : m_figure(figure), m_edits(edits)
{
    setAccessibleName("Texts and ranges");
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setMinimumWidth(22 * fontMetrics().height());
    setFocusPolicy(Qt::NoFocus);
    rebuild();
}

void FigureForm::rebuild()
{
    using enum FigureEdits::Part;
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(0, 0, 4, 0);
    form->setVerticalSpacing(3);
    for (const FigureEdits::Part part : {Title, Caption, Axis})
        addTexts(*form, part);
    if (m_figure.categories.empty())
        addRange(*form, m_figure.x, "X range");
    for (size_t plot = 0; plot < m_figure.plotCount(); ++plot)
        addRange(*form, m_figure.axisOf(plot),
                 m_figure.lower.empty() ? "Y range" : QString("Y range %1").arg(plot + 1));

    auto* place = new QComboBox;
    place->setAccessibleName("Place of the legend");
    place->addItems({"where it fits", "at the right", "above", "left out"});
    place->setCurrentIndex(int(m_edits.legend()));
    connect(place, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_edits.setLegend(Chart::Legend(index));
        emit changed();
    });
    form->addRow("Legend", place);
    addTexts(*form, Legend);

    if (!m_figure.markers.empty() || !m_figure.bands.empty()) {
        auto* markers = new QCheckBox("Markers");
        markers->setChecked(m_edits.showsMarkers());
        connect(markers, &QCheckBox::toggled, this, [this](bool isShown) {
            m_edits.setMarkersShown(isShown);
            emit changed();
        });
        form->addRow(markers);
        addTexts(*form, Marker);
    }
    setWidget(page);
}

void FigureForm::addTexts(QFormLayout& form, FigureEdits::Part part)
{
    constexpr int kMostRows = 60;
    const bool isListed = part == FigureEdits::Part::Legend || part == FigureEdits::Part::Marker;
    for (int rows = 0; const FigureEdits::Text& text : FigureEdits::textsOf(m_figure)) {
        if (text.part != part || ++rows > kMostRows)
            continue;
        auto* box = new QCheckBox(isListed ? QString() : text.name);
        auto* field = new QLineEdit(m_edits.wording(text));
        box->setAccessibleName("Show " + text.name + ' ' + text.original);
        field->setAccessibleName(isListed ? text.name + ' ' + text.original : text.name);
        box->setLayoutDirection(isListed ? Qt::RightToLeft : Qt::LeftToRight);
        box->setChecked(m_edits.shows(text));
        field->setEnabled(box->isChecked());
        field->setCursorPosition(0);
        connect(box, &QCheckBox::toggled, this, [this, text, field](bool isShown) {
            field->setEnabled(isShown);
            m_edits.setShown(text, isShown);
            emit changed();
        });
        connect(field, &QLineEdit::textEdited, this, [this, text](const QString& wording) {
            m_edits.setWording(text, wording);
            emit changed();
        });
        form.addRow(box, field);
    }
}

void FigureForm::addRange(QFormLayout& form, const Chart::Axis& axis, const QString& name)
{
    const std::array fields{new QLineEdit(m_edits.ends(axis).value(0)),
                            new QLineEdit(m_edits.ends(axis).value(1))};
    for (QLineEdit* field : fields) {
        field->setAccessibleName(name + (field == fields[0] ? " from" : " to"));
        field->setPlaceholderText("automatic");
        connect(field, &QLineEdit::textEdited, this, [this, axis, fields] {
            m_edits.setEnds(axis, {fields[0]->text().trimmed(), fields[1]->text().trimmed()});
            emit changed();
        });
    }
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(fields[0]);
    row->addWidget(new QLabel("to"));
    row->addWidget(fields[1]);
    form.addRow(name, row);
}

} // namespace meniscus::ui
