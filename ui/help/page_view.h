// Shows a page of Markdown in the window's colours, with pictures that fit.
#pragma once

#include "ui/help/manual_pages.h"

#include <QTextBrowser>

namespace meniscus::ui {

/// It follows no link by itself.
class PageView : public QTextBrowser
{
public:
    PageView();

    const ManualPage& page() const { return m_page; }
    void showPage(const ManualPage& page);
    /// Returns whether the page has it.
    bool scrollToHeading(const QString& anchor);

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void styleText();
    void styleTables();
    void fitPictures();

    ManualPage m_page;
};

} // namespace meniscus::ui
