#pragma once

#include "app/document/batch.h"
#include "app/document/job_lane.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QTreeWidget;

namespace phasor {

class Document;

/// Applies a document's recipe to many files, and lists how each one went.
class BatchDialog : public QDialog {
    Q_OBJECT

public:
    /// No result replaces one of `openInputs`.
    BatchDialog(const Document& document, QStringList openInputs, Worker& worker, QWidget* parent);
    ~BatchDialog() override;

    /// A folder stands for the files in and below it.
    void addFiles(const QStringList& paths);

private:
    struct Mailbox;

    void start();
    void collectOutcomes();
    void finish(const QString& reason);
    void updateControls();

    Recipe m_recipe;
    ReadOptions m_options;
    QStringList m_openInputs;
    std::vector<BatchInput> m_inputs;
    WriteOptions m_writing;
    JobLane m_lane;
    std::shared_ptr<Mailbox> m_mailbox; ///< set while the batch runs
    QTimer* m_poll;
    int m_failures = 0;

    QTreeWidget* m_list;
    QWidget* m_settings;
    QLineEdit* m_folder;
    QComboBox* m_format;
    QCheckBox* m_findAnew;
    QProgressBar* m_progress;
    QLabel* m_summary;
    QPushButton* m_start;
    QPushButton* m_stop;
    Kind m_kind;
};

} // namespace phasor
