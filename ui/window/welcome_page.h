#pragma once

#include <QFrame>

namespace phasor {

class Opener;
class Worker;

/// What the window shows while no tab is open: the examples, and buttons for `actions`.
class WelcomePage : public QFrame {
    Q_OBJECT

public:
    WelcomePage(Opener& opener, Worker& worker, const QList<QAction*>& actions);
};

} // namespace phasor
