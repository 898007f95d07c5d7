#pragma once

#include <QFrame>

class QHBoxLayout;
class QToolButton;

namespace phasor {

/// A heading that folds its content away.
class Section : public QFrame {
    Q_OBJECT

public:
    enum class Level { Panel, Nested };

    Section(const QString& title, QWidget* content, bool open, Level level = Level::Panel);

    bool isOpen() const;
    void setOpen(bool open);
    void setTitle(const QString& title);
    /// Puts a small control at the right of the heading.
    void addControl(QWidget* control);

signals:
    void toggled(bool open);

private:
    QToolButton* m_heading;
    QHBoxLayout* m_header;
};

} // namespace phasor
