#pragma once

#include "app/data/fields.h"

#include <QObject>

#include <variant>

class QWidget;

namespace phasor {

/// A choice is held as its index.
using FieldValue = std::variant<bool, int, double, Frequency, QString>;

struct FormEntry {
    Field field;
    FieldValue value;
    std::span<const Choice> choices;
};

/// The controls for one field. The form lays them out and owns them.
class FieldEditor : public QObject {
    Q_OBJECT

public:
    static FieldEditor* make(const FormEntry& entry, QObject* parent);

    virtual void setValue(const FieldValue& value, const Sampling& sampling) = 0;

    /// What takes the focus. A focus proxy would upset Qt 6.4's Tab order.
    virtual QWidget* input() const { return control; }

    QWidget* control = nullptr; ///< beside the label
    QWidget* slider = nullptr;  ///< on a row of its own, if any
    bool labelsItself = false;
    /// Takes what the user has entered. It may throw Error to refuse a text.
    std::function<void(const FieldValue&)> commit;

signals:
    void dragStarted();
    void dragEnded();
};

} // namespace phasor
