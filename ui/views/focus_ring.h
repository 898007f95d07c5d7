#pragma once

#include <QFrame>

namespace phasor {

/// Outlines a view that the Tab key has given the focus to. The view owns it.
class FocusRing : public QFrame {
    Q_OBJECT

public:
    explicit FocusRing(QWidget* view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace phasor
