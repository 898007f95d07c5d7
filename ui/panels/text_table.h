#pragma once

#include "app/report/report.h"

#include <QTreeWidget>

namespace phasor {

/// Rows of plain text. Ctrl+C copies them all, for a spreadsheet.
class TextTable : public QTreeWidget {
public:
    struct Row {
        QStringList cells;
        QString tip;
    };

    /// With no headings there is no header, and the first of two columns holds names.
    TextTable();

    void setRows(const QStringList& headings, const std::vector<Row>& rows);
    /// Its readings, or else the start of its table.
    void setReport(const Report& report);
    /// Shown while there are no rows.
    void setNote(const QString& note);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void copy() const;

    QString m_note;
};

} // namespace phasor
