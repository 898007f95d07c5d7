#pragma once

class QMenuBar;
class QWidget;

namespace phasor {

class Worker;

/// The version, the licence, and each engine with the driver that it runs on.
void showAbout(QWidget* parent, Worker& worker);

/// Every shortcut in the menus as they are now, and what the mouse does in a view.
void showShortcuts(const QMenuBar& menuBar, QWidget* parent);

} // namespace phasor
