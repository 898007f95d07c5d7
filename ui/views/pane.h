#pragma once

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QSplitter;

namespace phasor {

/// A view under a slim header, which holds its title and its few controls.
class Pane : public QWidget {
public:
    Pane(const QString& title, QWidget* view);

    void setTitle(const QString& title);
    /// Appends at the right of the header.
    void addControl(QWidget* control);

private:
    QLabel* m_title;
    QHBoxLayout* m_header;
};

/// A thin splitter whose widgets share the room by their weights. `name` is the key under which
/// the workspace remembers its position.
QSplitter* splitterOf(const QString& name, Qt::Orientation orientation,
                      std::initializer_list<std::pair<QWidget*, int>> weightedWidgets);

} // namespace phasor
