#pragma once

#include <QObject>
#include <QPointer>
#include <QWidget>

class QMenu;
class QSplitter;

namespace phasor {

/// Hides and maximises the panes in a tree of splitters. The root owns it.
class PaneLayout : public QObject {
    Q_OBJECT

public:
    PaneLayout(QSplitter& root, QWidget& sidePanel, QWidget& mainView);

    /// Gives the window to the pane with the focus, or else the main one; or takes it back.
    void toggleMaximised();
    /// Takes the window back from a pane that has it.
    void restore();
    void toggleSidePanel();
    void showAll();
    void addActionsFor(QWidget& within, QMenu& menu);

protected:
    /// A double click on a pane's header maximises it.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void maximise(QWidget* pane);
    void hide(QWidget* pane);

    QSplitter& m_root;
    QWidget& m_sidePanel;
    QWidget& m_mainView;
    QList<QPointer<QWidget>> m_hidden; ///< by the user, as some panes also hide by themselves
    qsizetype m_hiddenBefore = -1;     ///< how many were, while one is maximised
};

} // namespace phasor
