#pragma once

#include <QFrame>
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
    /// Puts a control before the title.
    void leadWith(QWidget* control);

private:
    QLabel* m_title;
    QHBoxLayout* m_header;
};

/// A thin splitter. `name` is the key under which the workspace remembers its position. Qt restyles
/// every widget below one that changes parent, so deep trees are quicker to build from the top.
QSplitter* emptySplitter(const QString& name, Qt::Orientation orientation, QWidget* parent);

using WeightedWidgets = std::initializer_list<std::pair<QWidget*, int>>;

/// Shares the splitter's room by the weights, and returns it.
QSplitter* fillSplitter(QSplitter* splitter, WeightedWidgets weightedWidgets);

/// Outlines a view that the Tab key has given the focus to. The view owns it.
class FocusRing : public QFrame {
    Q_OBJECT

public:
    explicit FocusRing(QWidget* view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace phasor
