#include "ui/workspaces/signal/controls.h"

#include "app/data/error.h"
#include "app/data/numbers.h"
#include "ui/panels/labels.h"

#include <QFormLayout>
#include <QStyle>
#include <QToolTip>

namespace phasor {
namespace {

/// Reads "2.5", "2.5 kHz" or "2.5k" for the unit "Hz". Throws Error.
double parseQuantity(const QString& text, const QString& unit) {
    static const std::map<QChar, double> prefixes = {
        {u'f', 1e-15}, {u'p', 1e-12}, {u'n', 1e-9}, {u'µ', 1e-6}, {u'μ', 1e-6}, {u'u', 1e-6},
        {u'm', 1e-3},  {u'k', 1e3},   {u'K', 1e3},  {u'M', 1e6},  {u'G', 1e9},  {u'T', 1e12}};
    QString rest = text.trimmed();
    if (rest.endsWith(unit, Qt::CaseInsensitive))
        rest.chop(unit.size());
    double factor = 1;
    if (const auto prefix = prefixes.find(rest.isEmpty() ? QChar() : rest.back());
        prefix != prefixes.end()) {
        factor = prefix->second;
        rest.chop(1);
    }
    const auto number = parseNumber(rest);
    if (!number || !std::isfinite(*number * factor))
        throw Error(
            Text::tr("Type a number with a point for decimals, as in %1").arg(withUnit(2.5, unit)));
    return *number * factor;
}

} // namespace

QuantityEdit::QuantityEdit(const QString& name, const QString& tip,
                           std::function<void(std::optional<double>)> onEdit)
    : m_onEdit(std::move(onEdit)), m_tip(tip) {
    setAccessibleName(name);
    setToolTip(tip);
    setAlignment(Qt::AlignRight);
    setMinimumWidth(56);
    connect(this, &QLineEdit::editingFinished, this, &QuantityEdit::commit);
}

void QuantityEdit::display(std::optional<double> value, const QString& unit, int digits) {
    m_unit = unit;
    if (hasFocus() && isModified())
        return;
    setText(value ? withUnit(*value, unit, digits) : QString());
    markRefused({});
}

void QuantityEdit::commit() {
    if (!isModified())
        return;
    setModified(false);
    try {
        markRefused({});
        m_onEdit(text().trimmed().isEmpty() ? std::nullopt
                                            : std::optional(parseQuantity(text(), m_unit)));
    } catch (const Error& error) {
        markRefused(messageOf(error));
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), toolTip(), this);
    }
}

void QuantityEdit::markRefused(const QString& reason) {
    if (reason.isEmpty() && !property("invalid").toBool())
        return;
    setProperty("invalid", !reason.isEmpty());
    style()->polish(this);
    setToolTip(reason.isEmpty() ? m_tip : plainToolTip(reason));
}

QComboBox* choiceBox(const QString& name, const QString& tip, const QStringList& choices,
                     const std::function<void(int)>& onChoice) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setToolTip(tip);
    box->addItems(choices);
    box->setMinimumWidth(60);
    QObject::connect(box, &QComboBox::activated, box, onChoice);
    return box;
}

QToolButton* headerSwitch(const QString& text, const QString& name, const QString& tip,
                          const std::function<void(bool)>& onSwitch) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(name);
    button->setToolTip(tip);
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QToolButton::clicked, button, onSwitch);
    return button;
}

QFormLayout* sideForm(QWidget* parent) {
    auto* form = new QFormLayout(parent);
    form->setContentsMargins({});
    form->setHorizontalSpacing(8);
    form->setVerticalSpacing(4);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

void addLabelledRow(QFormLayout* form, QWidget* control) {
    QLabel* label = plainLabel(control->accessibleName());
    label->setMinimumWidth(72);
    label->setBuddy(control);
    label->setToolTip(control->toolTip());
    form->addRow(label, control);
}

} // namespace phasor
