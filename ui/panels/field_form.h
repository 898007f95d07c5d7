#pragma once

#include "ui/panels/field_editor.h"

#include <QWidget>

#include <functional>

class QGridLayout;

namespace phasor {

class Document;
struct Recipe;

/// Controls for the labelled fields that a walk over the document's recipe visits. It follows the
/// document, and every change is an undo step.
class FieldForm : public QWidget {
    Q_OBJECT

public:
    using Walk = std::function<void(Recipe&, FieldVisitor&)>;

    FieldForm(Document& document, Walk walk);

    bool isEmpty() const { return m_rows.empty(); }

private:
    struct Row {
        FormEntry entry;
        FieldEditor* editor;
    };

    void refresh();
    void rebuild(const std::vector<FormEntry>& entries);
    void addRow(QGridLayout& grid, const FormEntry& entry);
    void commit(const Field& field, const FieldValue& value);

    Document& m_document;
    Walk m_walk;
    QWidget* m_body = nullptr;
    std::vector<Row> m_rows;
    bool m_advancedOpen = false;
};

} // namespace phasor
