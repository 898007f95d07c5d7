#pragma once

#include <QTimer>
#include <QTreeWidget>

namespace phasor {

class Document;

/// A document's steps in their order, each with a switch. What a search has found unfolds.
class StepList : public QTreeWidget {
    Q_OBJECT
public:
    explicit StepList(Document& document);

protected:
    void dropEvent(QDropEvent* event) override;

private:
    void follow();
    void refresh();
    void fitHeight();
    void readSelection();

    Document& m_document;
    QList<QTreeWidgetItem*> m_rows;
    QTimer m_rest; ///< during a drag, the list waits for the mouse to rest
    std::vector<int> m_shownSelection;
};

} // namespace phasor
