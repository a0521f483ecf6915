// The manual in a window beside the workbench: its pages, a search through them, and the way back.
#pragma once

#include "ui/help/manual_pages.h"

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace meniscus::ui {

class PageView;

class ManualWindow : public QWidget
{
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);

    /// Adds a page after the README, or replaces the one at its address.
    void putPage(const ManualPage& page);
    /// Comes to the front with a page, at the heading that the fragment names. A link that leads out of the
    /// manual goes to the desktop's browser.
    void open(const QUrl& url);

private:
    struct Place
    {
        QUrl page;
        int scrolled = 0;
    };

    QLayout* makeBar();
    Place here() const;
    bool turnTo(const QUrl& page);
    void retrace(QList<Place>& from, QList<Place>& to);
    void listPages();
    void findNext();

    QList<ManualPage> m_pages = manualPages();
    PageView* m_view;
    QListWidget* m_contents;
    QLineEdit* m_search;
    QAction* m_back = nullptr;
    QAction* m_forward = nullptr;
    QList<Place> m_behind;
    QList<Place> m_ahead;
};

} // namespace meniscus::ui
