#include "ui/panels/step_list.h"

#include "app/document/document.h"
#include "ui/panels/controls.h"

#include <QDropEvent>

namespace phasor {
namespace {

constexpr int mostVisibleSteps = 7;

void setChildCount(QTreeWidgetItem& parent, int count) {
    while (parent.childCount() > count)
        delete parent.child(parent.childCount() - 1);
    while (parent.childCount() < count) {
        auto* item = new QTreeWidgetItem(&parent);
        // Steps are dropped between others, and parts stay with their step.
        item->setFlags(item->flags()
                           .setFlag(Qt::ItemIsDropEnabled, false)
                           .setFlag(Qt::ItemIsDragEnabled, item->parent() == nullptr));
    }
}

} // namespace

StepList::StepList(Document& document) : m_document(document) {
    setAccessibleName(tr("Step list"));
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(ExtendedSelection);
    setDragDropMode(InternalMove);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &StepList::readSelection);
    connect(this, &QTreeWidget::itemExpanded, this, &StepList::fitHeight);
    connect(this, &QTreeWidget::itemCollapsed, this, &StepList::fitHeight);
    connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        const bool on = item->checkState(0) == Qt::Checked;
        m_document.editStep(static_cast<int>(m_rows.indexOf(item)),
                            on ? tr("Switch Step On") : tr("Switch Step Off"),
                            [on](Step& step) { step.enabled = on; });
    });
    for (const auto changed :
         {&Document::recipeChanged, &Document::selectionChanged, &Document::gestureEnded})
        connect(&document, changed, this, &StepList::follow);
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &StepList::refresh);
    refresh();
}

void StepList::follow() {
    // Any new text lays out and repaints the whole list, which would slow each frame of a drag.
    if (m_document.inGesture() && m_rows.size() == std::ssize(m_document.rows()) &&
        m_shownSelection == m_document.selection())
        m_rest.start(std::chrono::milliseconds(60));
    else
        refresh();
}

void StepList::refresh() {
    m_rest.stop();
    const QSignalBlocker quiet(this);
    const std::vector<Step>& steps = m_document.recipe().steps;
    m_rows.clear();
    const auto show = [this](QTreeWidgetItem* item, const Step& step) {
        if (const QString title = step.title(); item->text(0) != title) {
            item->setText(0, title);
            item->setToolTip(0, plainToolTip(title));
        }
        item->setCheckState(0, step.enabled ? Qt::Checked : Qt::Unchecked);
        m_rows << item;
    };
    setChildCount(*invisibleRootItem(), static_cast<int>(steps.size()));
    for (int index = 0; index < topLevelItemCount(); ++index) {
        QTreeWidgetItem* item = topLevelItem(index);
        const Step& step = steps[index];
        show(item, step);
        setChildCount(*item, step.searches() ? 0 : static_cast<int>(step.parts.size()));
        for (int part = 0; part < item->childCount(); ++part)
            show(item->child(part), step.parts[part]);
    }
    const bool isNew =
        std::exchange(m_shownSelection, m_document.selection()) != m_document.selection();
    for (int row = 0; row < m_rows.size(); ++row)
        m_rows[row]->setSelected(std::ranges::count(m_shownSelection, row) > 0);
    if (QTreeWidgetItem* current = m_rows.value(m_document.selectedStep());
        current != nullptr && isNew) {
        setCurrentItem(current, 0, QItemSelectionModel::NoUpdate);
        if (current->parent() != nullptr)
            current->parent()->setExpanded(true);
        fitHeight();
        scrollToItem(current);
    }
    setRootIsDecorated(m_rows.size() > topLevelItemCount());
    fitHeight();
}

void StepList::fitHeight() {
    const auto inView = std::ranges::count_if(m_rows, [](const QTreeWidgetItem* item) {
        return item->parent() == nullptr || item->parent()->isExpanded();
    });
    ensurePolished();
    setFixedHeight(std::min(static_cast<int>(inView), mostVisibleSteps) *
                       std::max(sizeHintForRow(0), 0) +
                   2 * frameWidth());
}

void StepList::readSelection() {
    m_shownSelection.clear();
    for (QTreeWidgetItem* item : selectedItems())
        m_shownSelection.push_back(static_cast<int>(m_rows.indexOf(item)));
    m_document.select(m_shownSelection);
}

void StepList::dropEvent(QDropEvent* event) {
    const QPoint place = event->position().toPoint();
    QTreeWidgetItem* item = itemAt(place);
    const bool isPart = item != nullptr && item->parent() != nullptr;
    const bool after = isPart || place.y() > visualItemRect(item).center().y();
    const int before = item == nullptr
                           ? topLevelItemCount()
                           : indexOfTopLevelItem(isPart ? item->parent() : item) + (after ? 1 : 0);
    // The document moves the steps, so the view must not move its rows as well.
    event->setDropAction(Qt::IgnoreAction);
    event->ignore();
    setState(NoState);
    m_document.moveSelected(before);
    viewport()->update();
}

} // namespace phasor
