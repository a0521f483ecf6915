#include "ui/help/manual_window.h"

#include "ui/controls.h"
#include "ui/help/page_view.h"
#include "ui/theme.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QScrollBar>
#include <QToolButton>

namespace meniscus::ui {

ManualWindow::ManualWindow(QWidget* parent)
    : QWidget(parent, Qt::Window), m_view(new PageView), m_contents(new QListWidget), m_search(new QLineEdit)
{
    m_contents->setAccessibleName("Pages");
    m_contents->setFrameShape(QFrame::NoFrame);
    m_contents->setSpacing(2);
    m_contents->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_contents->setFixedWidth(14 * fontMetrics().height());
    m_contents->viewport()->setBackgroundRole(QPalette::Window);
    auto* side = new QVBoxLayout;
    side->setContentsMargins(6, 6, 6, 0);
    side->setSpacing(6);
    side->addLayout(makeBar());
    side->addWidget(m_contents);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addLayout(side);
    row->addWidget(m_view, 1);
    resize((QSize(62, 46) * fontMetrics().height()).boundedTo(screen()->availableSize() * 0.88));

    connect(m_view, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { open(m_view->page().url.resolved(link)); });
    connect(m_contents, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (!item || item->data(Qt::UserRole) == m_view->page().url)
            return;
        open(item->data(Qt::UserRole).toUrl());
        if (const QString words = m_search->text().simplified(); !words.isEmpty())
            m_view->find(words);
    });
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::listPages);
    connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    addAction("Search the Manual", QKeySequence::Find, this, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });
    addAction("Close the Manual", this, &QWidget::close)
        ->setShortcuts({Qt::Key_Escape, QKeySequence("Ctrl+W")});
    m_view->setFocus();
}

QLayout* ManualWindow::makeBar()
{
    m_back = addAction(themedIcon("page-back"), "Back", QKeySequence("Alt+Left"), this,
                       [this] { retrace(m_behind, m_ahead); });
    m_forward = addAction(themedIcon("page-forward"), "Forward", QKeySequence("Alt+Right"), this,
                          [this] { retrace(m_ahead, m_behind); });
    m_search->setPlaceholderText("Search");
    m_search->setAccessibleName("Search the manual");
    m_search->setToolTip("Lists the pages that have these words. Return goes to the next place.");
    m_search->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* bar = new QHBoxLayout;
    bar->setSpacing(2);
    for (QAction* action : {m_back, m_forward}) {
        action->setToolTip(withKey(action->text(), action->shortcut()));
        bar->addWidget(flatButton(action));
    }
    bar->addWidget(m_search, 1);
    return bar;
}

void ManualWindow::putPage(const ManualPage& page)
{
    m_pages.removeIf([&](const ManualPage& other) { return other.url == page.url; });
    m_pages.insert(1, page);
    if (m_view->page().url == page.url)
        m_view->showPage(page);
}

void ManualWindow::open(const QUrl& url)
{
    if (url.scheme().startsWith("http")) {
        QDesktopServices::openUrl(url);
        return;
    }
    show(); // first, as the place of a heading depends on the width
    raise();
    activateWindow();
    const Place left = here();
    if (!turnTo(url.adjusted(QUrl::RemoveFragment)))
        return;
    if (!m_view->scrollToHeading(url.fragment()))
        m_view->verticalScrollBar()->setValue(0);
    if (!left.page.isEmpty())
        m_behind.append(left);
    m_ahead.clear();
    m_back->setEnabled(!m_behind.isEmpty());
    m_forward->setEnabled(false);
}

ManualWindow::Place ManualWindow::here() const
{
    return {m_view->page().url, m_view->verticalScrollBar()->value()};
}

bool ManualWindow::turnTo(const QUrl& page)
{
    const auto found = std::ranges::find(m_pages, page, &ManualPage::url);
    if (found == m_pages.end())
        return false;
    if (m_view->page().url != page)
        m_view->showPage(*found);
    setWindowTitle(found->title + " — Meniscus Manual");
    if (m_contents->count() == 0)
        listPages();
    const QSignalBlocker quiet(m_contents);
    m_contents->setCurrentIndex(
        m_contents->model()
            ->match(m_contents->model()->index(0, 0), Qt::UserRole, page, 1, Qt::MatchExactly)
            .value(0));
    return true;
}

void ManualWindow::retrace(QList<Place>& from, QList<Place>& to)
{
    if (from.isEmpty())
        return;
    to.append(here());
    const Place place = from.takeLast();
    turnTo(place.page);
    m_view->verticalScrollBar()->setValue(place.scrolled);
    m_back->setEnabled(!m_behind.isEmpty());
    m_forward->setEnabled(!m_ahead.isEmpty());
}

void ManualWindow::listPages()
{
    const QSignalBlocker quiet(m_contents);
    const QString words = m_search->text().simplified();
    m_contents->clear();
    for (const ManualPage& page : std::as_const(m_pages)) {
        if (!page.markdown.simplified().contains(words, Qt::CaseInsensitive))
            continue;
        auto* item = new QListWidgetItem(page.title, m_contents);
        item->setData(Qt::UserRole, page.url);
        if (page.url == m_view->page().url)
            m_contents->setCurrentItem(item);
    }
    if (m_contents->count() == 0)
        (new QListWidgetItem("No page has these words.", m_contents))->setFlags(Qt::NoItemFlags);
}

/// On this page, or else on the next that is listed.
void ManualWindow::findNext()
{
    const QString words = m_search->text().simplified();
    if (words.isEmpty() || m_view->find(words))
        return;
    open(m_contents->item((m_contents->currentRow() + 1) % m_contents->count())->data(Qt::UserRole).toUrl());
    m_view->moveCursor(QTextCursor::Start);
    m_view->find(words);
}

} // namespace meniscus::ui
