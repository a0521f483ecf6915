// Asks which knobs a study varies and over which values, and counts its cases as they are typed.
#pragma once

#include "core/sweep/sweep_plan.h"
#include "ui/study/study_job.h"

#include <QDialog>

class QAbstractButton;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;
class QVBoxLayout;

namespace meniscus::ui {

class NumberField;

/// It stays open, and says why, until every case is sound and the request is saved in its folder.
class StudyDialog : public QDialog
{
public:
    /// It starts from the knobs and the length of `earlier`, as far as they suit the preset.
    StudyDialog(const Preset& preset, const StudyRequest& earlier, QWidget* parent);

    /// Once the dialog is accepted.
    const StudyRequest& request() const { return m_accepted; }

    void accept() override;

private:
    struct Row
    {
        QWidget* widget;
        QComboBox* key;
        QLineEdit* values;
    };

    void addRow(const QString& key, const QString& values);
    void addUnusedKnob();
    void addFolderRow(QFormLayout& form);
    void describeKnob(const Row& row) const;
    std::vector<Variation> variations() const;
    /// Throws if what is typed makes no study.
    StudyRequest typedRequest() const;
    void showVerdict();

    Preset m_preset;
    StudyRequest m_accepted;
    std::vector<Knob> m_keys;
    std::vector<Row> m_rows;
    QVBoxLayout* m_rowLayout;
    QPushButton* m_add;
    NumberField* m_seconds;
    NumberField* m_from;
    QSpinBox* m_jobs;
    QLineEdit* m_folder;
    QLabel* m_verdict;
    QAbstractButton* m_start = nullptr;
};

} // namespace meniscus::ui
