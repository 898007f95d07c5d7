#pragma once

#include "ui/panels/section.h"

class QLabel;
class QListWidget;
class QListWidgetItem;
class QMenu;

namespace phasor {

class Document;

/// The document's filters, each with a switch, and the selected one's settings.
class FilterPanel : public Section {
    Q_OBJECT

public:
    /// `addMenu` drops down from the Add button.
    FilterPanel(Document& document, QMenu* addMenu);

private:
    FilterPanel(Document& document, QMenu* addMenu, QWidget* content);

    void refresh();
    void switchFilter(const QListWidgetItem* item);

    Document& m_document;
    QListWidget* m_list;
    QLabel* m_emptyNote;
    QToolButton* m_removeButton;
};

} // namespace phasor
