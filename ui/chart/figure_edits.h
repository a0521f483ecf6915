// What the user has changed in a figure, kept from one export to the next.
#pragma once

#include "core/profile/chart.h"

#include <QVariantMap>

namespace meniscus::ui {

/// A new text or range is kept with the subject and the text that it replaces, so it never stands on other
/// data. That a title, a caption or all markers are left out holds for every figure, as the legend's place
/// does.
class FigureEdits
{
public:
    enum class Part { Title, Caption, Axis, Legend, Marker };

    struct Text
    {
        Part part;
        QString name; ///< such as "Title"
        QString original;
    };

    /// Reads those that are kept.
    explicit FigureEdits(QString subject);
    void keep() const;
    /// For this figure.
    void reset();

    static std::vector<Text> textsOf(Chart chart);
    QString wording(const Text& text) const;
    void setWording(const Text& text, const QString& wording);
    bool shows(const Text& text) const;
    void setShown(const Text& text, bool isShown);

    bool showsMarkers() const;
    void setMarkersShown(bool isShown);
    Chart::Legend legend() const;
    void setLegend(Chart::Legend legend);

    /// As they were typed. An empty end follows the data.
    QStringList ends(const Chart::Axis& axis) const;
    void setEnds(const Chart::Axis& axis, const QStringList& ends);

    /// Throws if a range makes no sense.
    Chart appliedTo(Chart chart) const;

private:
    QString ownKey(const QString& what, const QString& original) const;
    QString keyOfAbsence(const Text& text) const;
    void set(const QString& key, const QVariant& value, const QVariant& usual);
    std::optional<Interval> rangeOf(const Chart::Axis& axis, Interval data) const;

    QString m_subject;
    QVariantMap m_edits;
};

} // namespace meniscus::ui
