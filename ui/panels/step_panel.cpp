#include "ui/panels/step_panel.h"

#include "app/document/document.h"
#include "app/steps/checks.h"
#include "ui/panels/controls.h"
#include "ui/panels/field_form.h"
#include "ui/panels/step_list.h"

#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <QVBoxLayout>

namespace phasor {
namespace {

/// One step's settings and scope, or the strength that several are to share.
void visitSelected(const Document& document, Recipe& recipe, FieldVisitor& visitor) {
    Step* step = recipe.atRow(document.selectedStep());
    if (step == nullptr)
        return;
    if (document.selection().size() == 1) {
        const Action old = step->action;
        step->visitSettings(visitor);
        if (Crop* crop = step->as<Crop>(); crop != nullptr && step->action != old) {
            const QRect whole = document.image().rectangle();
            const QPoint corner(std::min(crop->x, whole.right()),
                                std::min(crop->y, whole.bottom()));
            *crop =
                Crop::of(QRect(corner, crop->rectangle().size().boundedTo(whole.size())) & whole);
        }
        const Data& data = document.source()->data;
        const Scope before = step->scope;
        if (infoOf(step->action).blends)
            step->scope.visitFields(visitor, &data);
        if (step->scope != before)
            checkRecipeFits({{*step}}, data);
        return;
    }
    double strength = std::min(step->strength, 1.0);
    const double before = strength;
    visitor.visit(
        {"strength", PHASOR_LABEL("Strength"), PHASOR_LABEL("Of every selected step"), 0, 1, "%"},
        strength);
    for (const int row : document.selection())
        if (Step* other = recipe.atRow(row); strength != before && infoOf(other->action).blends)
            other->strength = strength;
}

} // namespace

StepPanel::StepPanel(Document& document, QMenu* addMenu, const std::function<Scope()>& selected,
                     QWidget* content)
    : Section(tr("Steps"), content, true), m_document(document) {
    QToolButton* addButton = iconButton("add", tr("Add a step"));
    addButton->setText(tr("Add"));
    addButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addButton->setPopupMode(QToolButton::InstantPopup);
    addButton->setMenu(addMenu);
    QToolButton* removeButton = iconButton("remove", tr("Remove the selected steps"));
    connect(removeButton, &QToolButton::clicked, &document, &Document::removeSelected);
    addControl(addButton);
    addControl(removeButton);

    QLabel* note = noteLabel(tr("No steps yet. Add one here, or use a tool on the spectrum."));
    auto* list = new StepList(document);
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins({});
    layout->addWidget(note);
    layout->addWidget(list);
    layout->addWidget(new FieldForm(document, [&document](Recipe& recipe, FieldVisitor& visitor) {
        visitSelected(document, recipe, visitor);
    }));

    list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(list, &QWidget::customContextMenuRequested, this,
            [list, menu = makeMenu(*list, selected)](QPoint place) {
                if (!list->selectedItems().isEmpty())
                    menu->popup(list->viewport()->mapToGlobal(place));
            });
    const auto follow = [&document, note, list, removeButton] {
        note->setVisible(document.rows().empty());
        list->setVisible(!document.rows().empty());
        removeButton->setEnabled(!document.selection().empty());
    };
    connect(&document, &Document::recipeChanged, this, follow);
    connect(&document, &Document::selectionChanged, this, follow);
    follow();
}

QMenu* StepPanel::makeMenu(QWidget& list, const std::function<Scope()>& selected) {
    auto* menu = new QMenu(this);
    const auto add = [&](const QString& text, const QList<QKeySequence>& keys,
                         const std::function<void()>& run) {
        QAction* action = menu->addAction(text, this, run);
        action->setShortcuts(keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        list.addAction(action);
        return action;
    };
    const auto setScope = [this](const QString& label, const Scope& scope) {
        m_document.editSelected(label, [&](Step& step) {
            if (infoOf(step.action).blends)
                step.scope = scope;
        });
        findChild<FieldForm*>()->unfold("Scope");
    };
    add(tr("Switch &On or Off"), {}, [this] {
        const bool on =
            m_document.selectedStep() >= 0 && !m_document.rows()[m_document.selectedStep()].enabled;
        m_document.editSelected(on ? tr("Switch Steps On") : tr("Switch Steps Off"),
                                [on](Step& step) { step.enabled = on; });
    });
    menu->addSeparator();
    add(tr("Move &Up"), {tr("Ctrl+Up")}, [this] { moveSelected(true); });
    add(tr("Move &Down"), {tr("Ctrl+Down")}, [this] { moveSelected(false); });
    menu->addSeparator();
    const QString limits[] = {tr("&Limit to the Selected Time"), tr("&Limit to the Region"),
                              tr("&Limit to the Selected Strokes")};
    QAction* limit = add(limits[static_cast<int>(m_document.kind())], {},
                         [=] { setScope(tr("Limit Steps"), selected()); });
    QAction* widen =
        add(tr("Apply &Everywhere"), {}, [=] { setScope(tr("Apply Everywhere"), {}); });
    menu->addSeparator();
    add(tr("Dupli&cate"), {tr("Ctrl+D")}, [this] { m_document.duplicateSelected(); });
    add(tr("&Remove"), {QKeySequence::Delete, Qt::Key_Backspace},
        [this] { m_document.removeSelected(); });
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        limit->setEnabled(selected() != Scope());
        widen->setEnabled(std::ranges::any_of(m_document.selection(), [this](int row) {
            return m_document.rows()[row].scope != Scope();
        }));
    });
    return menu;
}

void StepPanel::moveSelected(bool up) {
    if (m_document.selection().empty())
        return;
    const auto [first, last] = std::ranges::minmax(m_document.selection());
    std::size_t index = 0;
    while (m_document.recipe().rowOf(index + 1) <= (up ? first : last))
        ++index;
    m_document.moveSelected(up ? std::max<std::size_t>(index, 1) - 1 : index + 2);
}

} // namespace phasor
