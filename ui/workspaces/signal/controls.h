#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>

#include <functional>
#include <optional>

class QFormLayout;

namespace phasor {

/// A number typed with or without its unit and an SI prefix. Text that cannot be read is marked and
/// changes nothing. An empty field stands for no value.
class QuantityEdit : public QLineEdit {
public:
    /// `onEdit` may throw Error to refuse a value.
    QuantityEdit(const QString& name, const QString& tip,
                 std::function<void(std::optional<double>)> onEdit);

    void display(std::optional<double> value, const QString& unit, int digits = 6);

private:
    void commit();
    void markRefused(const QString& reason);

    std::function<void(std::optional<double>)> m_onEdit;
    QString m_tip;
    QString m_unit;
};

/// `onChoice` hears of the user's choices only.
QComboBox* choiceBox(const QString& name, const QString& tip, const QStringList& choices,
                     const std::function<void(int)>& onChoice);

/// A small switch for a pane's header.
QToolButton* headerSwitch(const QString& text, const QString& name, const QString& tip,
                          const std::function<void(bool)>& onSwitch);

/// A form that lines up with the others in the side panel.
QFormLayout* sideForm(QWidget* parent);
/// Labels a control with its accessible name.
void addLabelledRow(QFormLayout* form, QWidget* control);

} // namespace phasor
