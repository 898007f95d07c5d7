#include "ui/panels/filter_panel.h"

#include "app/document/document.h"
#include "ui/panels/field_form.h"
#include "ui/panels/labels.h"

#include <QAction>
#include <QBoxLayout>
#include <QListWidget>
#include <QMenu>

namespace phasor {
namespace {

constexpr int mostVisibleFilters = 6;

} // namespace

FilterPanel::FilterPanel(Document& document, QMenu* addMenu)
    : FilterPanel(document, addMenu, new QWidget) {}

FilterPanel::FilterPanel(Document& document, QMenu* addMenu, QWidget* content)
    : Section(tr("Filters"), content, true), m_document(document), m_list(new QListWidget),
      m_emptyNote(noteLabel(tr("No filters yet. Add one here, or use a tool on the spectrum."))),
      m_removeButton(iconButton("remove", tr("Remove the selected filter"))) {
    QToolButton* addButton = iconButton("add", tr("Add a filter"));
    addButton->setText(tr("Add"));
    addButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addButton->setPopupMode(QToolButton::InstantPopup);
    addButton->setMenu(addMenu);
    addControl(addButton);
    addControl(m_removeButton);

    m_list->setAccessibleName(tr("Filter list"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setUniformItemSizes(true);

    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins({});
    layout->addWidget(m_emptyNote);
    layout->addWidget(m_list);
    layout->addWidget(new FieldForm(document, [&document](Recipe& recipe, FieldVisitor& visitor) {
        if (document.selectedFilter() >= 0)
            recipe.filters[document.selectedFilter()].visitFields(visitor);
    }));

    const auto removeSelected = [this] { m_document.removeFilter(m_document.selectedFilter()); };
    auto* removeKey = new QAction(m_list);
    removeKey->setShortcuts({QKeySequence::Delete, Qt::Key_Backspace});
    removeKey->setShortcutContext(Qt::WidgetShortcut);
    m_list->addAction(removeKey);
    connect(removeKey, &QAction::triggered, this, removeSelected);
    connect(m_removeButton, &QToolButton::clicked, this, removeSelected);
    connect(m_list, &QListWidget::currentRowChanged, &document, &Document::selectFilter);
    connect(m_list, &QListWidget::itemChanged, this, &FilterPanel::switchFilter);
    for (const auto changed :
         {&Document::recipeChanged, &Document::selectionChanged, &Document::gestureEnded})
        connect(&document, changed, this, &FilterPanel::follow);
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &FilterPanel::refresh);
    refresh();
}

void FilterPanel::follow() {
    // Any new text lays out and repaints the whole list, which would slow each frame of a drag.
    if (m_document.inGesture() && m_list->count() == std::ssize(m_document.recipe().filters) &&
        m_list->currentRow() == m_document.selectedFilter())
        m_rest.start(std::chrono::milliseconds(60));
    else
        refresh();
}

void FilterPanel::refresh() {
    m_rest.stop();
    const QSignalBlocker quiet(m_list);
    const std::vector<Filter>& filters = m_document.recipe().filters;
    const auto count = static_cast<int>(filters.size());
    while (m_list->count() > count)
        delete m_list->takeItem(m_list->count() - 1);
    while (m_list->count() < count)
        m_list->addItem(QString());
    for (int row = 0; row < count; ++row) {
        QListWidgetItem* item = m_list->item(row);
        const QString title = filters[row].title();
        if (item->text() != title) {
            item->setText(title);
            item->setToolTip(title);
        }
        item->setCheckState(filters[row].enabled ? Qt::Checked : Qt::Unchecked);
    }
    m_list->setCurrentRow(m_document.selectedFilter());
    m_list->setVisible(count > 0);
    m_emptyNote->setVisible(count == 0);
    m_removeButton->setEnabled(m_document.selectedFilter() >= 0);
    if (count > 0) {
        m_list->ensurePolished();
        m_list->setFixedHeight(std::min(count, mostVisibleFilters) * m_list->sizeHintForRow(0) +
                               2 * m_list->frameWidth());
    }
}

void FilterPanel::switchFilter(const QListWidgetItem* item) {
    const bool on = item->checkState() == Qt::Checked;
    m_document.editFilter(m_list->row(item), on ? tr("Switch Filter On") : tr("Switch Filter Off"),
                          [on](Filter& filter) { filter.enabled = on; });
}

} // namespace phasor
