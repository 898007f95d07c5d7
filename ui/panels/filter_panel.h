#pragma once

#include "ui/panels/section.h"

#include <QTimer>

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

    void follow();
    void refresh();
    void switchFilter(const QListWidgetItem* item);

    Document& m_document;
    QListWidget* m_list;
    QLabel* m_emptyNote;
    QToolButton* m_removeButton;
    QTimer m_rest; ///< during a drag, the list waits for the mouse to rest
};

} // namespace phasor
