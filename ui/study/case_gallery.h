// A study's cases as their pictures, each over the values of its knobs.
#pragma once

#include <QListView>

namespace meniscus::ui {

class CaseTable;

/// It shares the table's order and its selection.
class CaseGallery : public QListView
{
public:
    explicit CaseGallery(const CaseTable& table);

protected:
    void resizeEvent(QResizeEvent* event) override;
};

} // namespace meniscus::ui
