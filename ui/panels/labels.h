#pragma once

#include <QLabel>
#include <QToolButton>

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

} // namespace phasor
