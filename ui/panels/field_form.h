#pragma once

#include "ui/panels/field_editor.h"

#include <QSet>
#include <QWidget>

#include <functional>

class QGridLayout;

namespace phasor {

class Document;
struct Recipe;

/// Controls for the labelled fields of some value.
class FieldForm : public QWidget {
    Q_OBJECT
public:
    /// Applies `change`, which is named `label`, to the value's fields.
    using Edit = std::function<void(const QString& label, FieldVisitor& change)>;
    /// `read` walks a copy of the value. Call refresh() when that has changed.
    FieldForm(FieldWalk read, Edit edit, const Document& document);
    /// For a value that outlives the form. edited() tells of each change.
    FieldForm(const FieldWalk& walk, const Document& document);
    /// For fields of a document's recipe. It follows the document, and every change is an undo
    /// step.
    FieldForm(Document& document, const std::function<void(Recipe&, FieldVisitor&)>& walk);

    void refresh();
    void unfold(const char* fold);

signals:
    void edited();
    void dragStarted();
    void dragEnded();

private:
    struct Row {
        FormEntry entry;
        FieldEditor* editor = nullptr;
    };

    void rebuild(const std::vector<FormEntry>& entries);
    FieldEditor* addRow(QGridLayout& grid, const FormEntry& entry);
    void commit(std::size_t index, const FieldValue& value);

    FieldWalk m_read;
    Edit m_edit;
    const Document& m_document;
    QWidget* m_body = nullptr;
    std::vector<Row> m_rows;
    QSet<QString> m_unfolded;
};

} // namespace phasor
