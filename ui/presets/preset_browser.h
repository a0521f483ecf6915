// The built-in presets and the user's own, with pictures and search, one click from running.
#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;
class QMenu;
class QSortFilterProxyModel;
class QTreeView;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class PresetActions;
class PresetModel;

class PresetBrowser : public QWidget
{
public:
    PresetBrowser(Lab& lab, PresetActions& actions);

    QSize sizeHint() const override { return {220, 300}; }

private:
    void setUpTree();
    void setUpMenu();
    QLayout* makeButtons();
    void refresh();
    void search();
    void showRunning();
    void select(const QString& source);
    QString selectedSource() const;
    void activate(const QModelIndex& index);
    void offerActions();

    Lab& m_lab;
    PresetActions& m_actions;
    PresetModel* m_model;
    QSortFilterProxyModel* m_filter;
    QLineEdit* m_search;
    QTreeView* m_tree;
    QLabel* m_noMatch;
    QMenu* m_menu;
    QList<QAction*> m_forAny; ///< need a selected preset
    QList<QAction*> m_forOwn; ///< need one that is not built in
};

} // namespace meniscus::ui
