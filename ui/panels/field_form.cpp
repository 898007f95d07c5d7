#include "ui/panels/field_form.h"

#include "app/data/error.h"
#include "app/document/document.h"
#include "ui/panels/labels.h"
#include "ui/panels/section.h"

#include <QApplication>
#include <QGridLayout>

namespace phasor {
namespace {

/// Passes every labelled field through a function that may change its value.
class EntryVisitor : public FieldVisitor {
public:
    explicit EntryVisitor(std::function<void(FormEntry&)> body) : m_body(std::move(body)) {}

    void visit(const Field& field, bool& value) override { pass(field, value); }
    void visit(const Field& field, int& value) override { pass(field, value); }
    void visit(const Field& field, double& value) override { pass(field, value); }
    void visit(const Field& field, Frequency& value) override { pass(field, value); }
    void visit(const Field&, std::vector<double>&) override {}
    void visitChoice(const Field& field, int& index, std::span<const Choice> choices) override {
        pass(field, index, choices);
    }

private:
    template <class T>
    void pass(const Field& field, T& value, std::span<const Choice> choices = {}) {
        if (field.label == nullptr)
            return;
        FormEntry entry{field, value, choices};
        m_body(entry);
        if (const T* changed = std::get_if<T>(&entry.value))
            value = *changed;
    }

    std::function<void(FormEntry&)> m_body;
};

bool sameField(const Field& a, const Field& b) {
    return qstrcmp(a.key, b.key) == 0 && qstrcmp(a.label, b.label) == 0 && a.min == b.min &&
           a.max == b.max;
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

FieldForm::FieldForm(Document& document, Walk walk)
    : m_document(document), m_walk(std::move(walk)) {
    (new QVBoxLayout(this))->setContentsMargins({});
    for (const auto changed :
         {&Document::recipeChanged, &Document::sourceChanged, &Document::selectionChanged})
        connect(&document, changed, this, &FieldForm::refresh);
    refresh();
}

void FieldForm::refresh() {
    std::vector<FormEntry> entries;
    std::vector<FormEntry> advanced;
    EntryVisitor collect([&](const FormEntry& entry) {
        (entry.field.advanced ? advanced : entries).push_back(entry);
    });
    Recipe recipe = m_document.recipe();
    m_walk(recipe, collect);
    entries.insert(entries.end(), advanced.begin(), advanced.end());

    const auto sameRow = [](const FormEntry& entry, const Row& row) {
        return sameField(entry.field, row.entry.field) &&
               entry.value.index() == row.entry.value.index() &&
               entry.choices.data() == row.entry.choices.data();
    };
    if (!std::equal(entries.begin(), entries.end(), m_rows.begin(), m_rows.end(), sameRow))
        rebuild(entries);
    for (std::size_t i = 0; i < entries.size(); ++i)
        m_rows[i].editor->setValue(entries[i].value, m_document.sampling());
}

void FieldForm::rebuild(const std::vector<FormEntry>& entries) {
    const char* focusedKey = nullptr;
    for (const Row& row : std::exchange(m_rows, {})) {
        row.editor->disconnect(this);
        if (row.editor->input()->hasFocus())
            focusedKey = row.entry.field.key;
    }
    if (m_body != nullptr) {
        // Later, as one of its controls may be the caller.
        m_body->hide();
        m_body->deleteLater();
    }
    m_body = new QWidget;
    QGridLayout* grid = formGrid(m_body);
    for (const FormEntry& entry : entries) {
        if (entry.field.advanced && grid->parent() == m_body) {
            auto* content = new QWidget;
            auto* fold =
                new Section(tr("Advanced"), content, m_advancedOpen, Section::Level::Nested);
            connect(fold, &Section::toggled, this, [this](bool open) { m_advancedOpen = open; });
            grid->addWidget(fold, grid->rowCount(), 0, 1, 2);
            grid = formGrid(content);
        }
        addRow(*grid, entry);
    }
    layout()->addWidget(m_body);
    m_body->show();
    keepPlaceInTabOrder(*this, *m_body);
    for (const Row& row : m_rows)
        if (qstrcmp(row.entry.field.key, focusedKey) == 0)
            row.editor->input()->setFocus();
}

void FieldForm::addRow(QGridLayout& grid, const FormEntry& entry) {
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
    connect(editor, &FieldEditor::edited, this,
            [this, field = entry.field](const FieldValue& value) { commit(field, value); });
    connect(editor, &FieldEditor::dragStarted, &m_document, &Document::beginGesture);
    connect(editor, &FieldEditor::dragEnded, &m_document, &Document::endGesture);
    m_rows.push_back({entry, editor});
}

void FieldForm::commit(const Field& field, const FieldValue& value) {
    EntryVisitor assign([&](FormEntry& entry) {
        if (sameField(entry.field, field))
            entry.value = value;
    });
    m_document.edit(tr("Change %1").arg(Text::tr(field.label)),
                    [&](Recipe& recipe) { m_walk(recipe, assign); });
}

} // namespace phasor
