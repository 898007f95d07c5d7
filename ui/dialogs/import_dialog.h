#pragma once

#include "app/data/source.h"

#include <QDialog>

#include <atomic>

class QLabel;
class QPushButton;
class QTableWidget;

namespace phasor {

class ImportForm;
class SketchView;
struct Preview;
struct TableOutline;

/// A reader's message, with the panel's controls in place of the command line's options.
QString withControlsNamed(QString message);

/// Lets the user say how a file is to be read, with a preview that follows each change. It reads
/// the file itself, off the GUI thread, so it also serves for one that failed to open.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(const QString& path, const ReadOptions& options, QWidget* parent = nullptr);
    ~ImportDialog() override;

    ReadOptions options() const;

signals:
    void previewShown();

private:
    void refresh();
    void showPreview(const Preview& preview);
    void showMessages(const QString& summary, const QString& error, const QStringList& warnings);
    void showTable(const TableOutline& outline);

    QString m_path;
    /// The number of the latest request; a read stops once it is no longer the latest.
    std::shared_ptr<std::atomic_int> m_request;
    ImportForm* m_form;
    QTableWidget* m_table;
    SketchView* m_sketch;
    QLabel* m_summary;
    QLabel* m_error;
    QLabel* m_warnings;
    QPushButton* m_open = nullptr;
};

} // namespace phasor
