#pragma once

#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <QWidget>

#include <functional>

class QSlider;
class QSpinBox;

namespace phasor {

/// A label that never treats its text as markup. `role` is "faint", "heading", "error" or none.
QLabel* plainLabel(const QString& text = {}, const char* role = nullptr);

/// A faint label that wraps.
QLabel* noteLabel(const QString& text = {});

/// For a tooltip, which Qt would otherwise read as markup where it looks like some.
QString plainToolTip(const QString& text);

/// For a tab, menu item or button, where "&" would mark a shortcut.
QString withoutMnemonics(QString text);

/// An icon alone, with `name` as its tooltip and accessible name.
QToolButton* iconButton(const QString& iconName, const QString& name);

/// One line that is cut short with an ellipsis rather than widening its window.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role = nullptr);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// `onChoice` hears of the user's choices only.
QComboBox* choiceBox(const QString& name, const QString& tip, const QStringList& choices,
                     const std::function<void(int)>& onChoice);

/// Leaves the box alone if those are its choices already.
void setChoices(QComboBox& box, const QStringList& choices);
/// A small switch for a pane's header.
QToolButton* headerSwitch(const QString& text, const QString& name, const QString& tip,
                          const std::function<void(bool)>& onSwitch);

/// Shows the action's icon, or its text where it has none.
QToolButton* actionButton(QAction* action);

/// Lays `parts` in a column over all of `whole`, with no gaps. `stretchy` takes the spare room.
QWidget* stack(QWidget* whole, const QWidgetList& parts, const QWidget* stretchy);

/// A label, a slider and a box for one whole number, in a row.
class NumberSlider : public QWidget {
    Q_OBJECT

public:
    NumberSlider(const QString& label, const QString& tip, const QString& suffix = {});

    void setRange(int least, int most);
    int value() const;
    void setValue(int value);

signals:
    void changed(int value);

private:
    QSlider* m_slider;
    QSpinBox* m_box;
};

} // namespace phasor
