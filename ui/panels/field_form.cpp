#include "ui/panels/field_form.h"

#include "app/document/document.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"

#include <QApplication>
#include <QGridLayout>

namespace phasor {
namespace {

FormEntry entryOf(const Field& field, const FieldRef& value) {
    return std::visit<FormEntry>(Cases{
        [&]<class T>(T* plain) requires std::is_constructible_v<FieldValue, T> { return FormEntry{field, *plain};
}
,
    [&](const ChoiceRef& choice) {
        return FormEntry{field, *choice.index, choice.choices};
    },
    [&](const auto&) {
        return FormEntry{field, textOf(value)};
    }
} // namespace
, value);
} // namespace phasor

void assign(const Field& field, const FieldRef& target, const FieldValue& value) {
    std::visit(Cases{
        [&]<class T>(T* plain) requires std::is_constructible_v<FieldValue, T> { *plain = std::get<T>(value);
}
, [&](const ChoiceRef& choice) { *choice.index = std::get<int>(value); },
    [&](const auto&) { setFromText(field, target, std::get<QString>(value)); }
}, target);
}

/// Calls `body` with the labelled fields, nested ones included.
FieldVisitor::Body labelledOnly(Kind kind, const FieldVisitor::Body& body) {
    return [kind, body](const Field& field, const FieldRef& value) {
        if (const auto* nested = std::get_if<NestedRef>(&value)) {
            FieldVisitor inner(labelledOnly(kind, body));
            for (std::size_t i = 0; i < nested->count; ++i)
                nested->walk(i, inner);
        } else if (field.label != nullptr && includes(field.kinds, kind)) {
            body(field, value);
        }
    };
}

bool sameField(const Field& a, const Field& b) {
    return qstrcmp(a.label, b.label) == 0 && a.min == b.min && a.max == b.max;
}

QGridLayout* formGrid(QWidget* parent) {
    auto* grid = new QGridLayout(parent);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(4);
    grid->setColumnMinimumWidth(0, 72);
    grid->setColumnStretch(1, 1);
    return grid;
}

/// Qt puts new widgets last in the window's Tab order, wherever they are shown.
void keepPlaceInTabOrder(QWidget& form, const QWidget& body) {
    QList<QWidget*> stops{&form};
    for (QWidget* widget = form.nextInFocusChain(); widget != &form;
         widget = widget->nextInFocusChain())
        if (body.isAncestorOf(widget) && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
            widget->focusProxy() == nullptr)
            stops << widget;
    // setTabOrder() ignores a widget that takes no focus.
    form.setFocusPolicy(Qt::TabFocus);
    for (qsizetype index = 1; index < stops.size(); ++index)
        QWidget::setTabOrder(stops[index - 1], stops[index]);
    form.setFocusPolicy(Qt::NoFocus);
}

} // namespace

FieldForm::FieldForm(FieldWalk read, Edit edit, const Document& document)
    : m_read(std::move(read)), m_edit(std::move(edit)), m_document(document) {
    (new QVBoxLayout(this))->setContentsMargins({});
    refresh();
}

FieldForm::FieldForm(const FieldWalk& walk, const Document& document)
    : FieldForm(
          walk, [walk](const QString&, FieldVisitor& change) { walk(change); }, document) {}

FieldForm::FieldForm(Document& document, const std::function<void(Recipe&, FieldVisitor&)>& walk)
    : FieldForm(
          [&document, walk](FieldVisitor& visitor) {
              Recipe copy = document.recipe();
              walk(copy, visitor);
          },
          [&document, walk](const QString& label, FieldVisitor& change) {
              document.edit(label, [&](Recipe& recipe) { walk(recipe, change); });
          },
          document) {
    for (const auto changed :
         {&Document::recipeChanged, &Document::sourceChanged, &Document::selectionChanged})
        connect(&document, changed, this, &FieldForm::refresh);
    connect(this, &FieldForm::dragStarted, &document, &Document::beginGesture);
    connect(this, &FieldForm::dragEnded, &document, &Document::endGesture);
}

void FieldForm::unfold(const char* fold) {
    m_unfolded << fold;
    for (Section* section : findChildren<Section*>(fold))
        section->setOpen(true);
}

void FieldForm::refresh() {
    std::vector<FormEntry> entries;
    FieldVisitor collect(
        labelledOnly(m_document.kind(), [&](const Field& field, const FieldRef& value) {
            entries.push_back(entryOf(field, value));
        }));
    m_read(collect);

    const auto sameRow = [](const FormEntry& entry, const Row& row) {
        return sameField(entry.field, row.entry.field) &&
               entry.value.index() == row.entry.value.index() &&
               entry.choices.data() == row.entry.choices.data() &&
               entry.choices.size() == row.entry.choices.size();
    };
    if (!std::equal(entries.begin(), entries.end(), m_rows.begin(), m_rows.end(), sameRow))
        rebuild(entries);
    for (std::size_t i = 0; i < entries.size(); ++i)
        m_rows[i].editor->setValue(entries[i].value, m_document.sampling());
}

void FieldForm::rebuild(const std::vector<FormEntry>& entries) {
    const char* focused = nullptr;
    for (const Row& row : std::exchange(m_rows, {})) {
        row.editor->disconnect(this);
        if (row.editor->input()->hasFocus())
            focused = row.entry.field.label;
    }
    if (m_body != nullptr) {
        // Later, as one of its controls may be the caller.
        m_body->hide();
        m_body->deleteLater();
    }
    m_body = new QWidget;
    QGridLayout* plain = formGrid(m_body);
    QList<QString> folds{QString()};
    for (const FormEntry& entry : entries) {
        m_rows.push_back({entry});
        if (!folds.contains(entry.field.fold))
            folds << entry.field.fold;
    }
    for (const QString& fold : folds) {
        QGridLayout* grid = plain;
        if (!fold.isEmpty()) {
            auto* content = new QWidget;
            auto* section = new Section(Text::tr(qPrintable(fold)), content,
                                        m_unfolded.contains(fold), Section::Level::Nested);
            section->setObjectName(fold);
            connect(section, &Section::toggled, this, [this, fold](bool open) {
                open ? void(m_unfolded << fold) : void(m_unfolded.remove(fold));
            });
            plain->addWidget(section, plain->rowCount(), 0, 1, 2);
            grid = formGrid(content);
        }
        for (std::size_t index = 0; index < entries.size(); ++index)
            if (fold == entries[index].field.fold) {
                FieldEditor* editor = m_rows[index].editor = addRow(*grid, entries[index]);
                editor->commit = [this, index, editor](const FieldValue& value) {
                    // A control of an earlier body may still report that it has lost the focus.
                    if (index < m_rows.size() && m_rows[index].editor == editor)
                        commit(index, value);
                };
            }
    }
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, m_body);
    m_body->show();
    keepPlaceInTabOrder(*this, *m_body);
    for (const Row& row : m_rows)
        if (qstrcmp(row.entry.field.label, focused) == 0)
            row.editor->input()->setFocus();
}

FieldEditor* FieldForm::addRow(QGridLayout& grid, const FormEntry& entry) {
    FieldEditor* editor = FieldEditor::make(entry, m_body);
    const int row = grid.rowCount();
    if (editor->labelsItself) {
        grid.addWidget(editor->control, row, 0, 1, 2);
    } else {
        QLabel* label = plainLabel(Text::tr(entry.field.label));
        label->setBuddy(editor->input());
        label->setToolTip(editor->control->toolTip());
        grid.addWidget(label, row, 0);
        grid.addWidget(editor->control, row, 1);
    }
    if (editor->slider != nullptr)
        grid.addWidget(editor->slider, row + 1, 0, 1, 2);
    connect(editor, &FieldEditor::dragStarted, this, &FieldForm::dragStarted);
    connect(editor, &FieldEditor::dragEnded, this, &FieldForm::dragEnded);
    return editor;
}

void FieldForm::commit(std::size_t index, const FieldValue& value) {
    const Field wanted = m_rows[index].entry.field;
    std::size_t seen = 0;
    FieldVisitor change(
        labelledOnly(m_document.kind(), [&](const Field& field, const FieldRef& target) {
            if (seen++ == index && sameField(field, wanted))
                assign(field, target, value);
        }));
    m_edit(Text::tr("Change %1", Text::tr(wanted.label)), change);
    refresh();
    emit edited();
}

} // namespace phasor
