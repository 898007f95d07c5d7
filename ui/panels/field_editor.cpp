#include "ui/panels/field_editor.h"

#include "app/data/numbers.h"
#include "ui/panels/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSlider>
#include <QStyle>
#include <QToolTip>

namespace phasor {
namespace {

constexpr int sliderSteps = 1000;
constexpr int typedDigits = 6;

class FlagEditor : public FieldEditor {
public:
    explicit FlagEditor(const Field& field) : m_box(new QCheckBox(Text::tr(field.label))) {
        control = m_box;
        labelsItself = true;
        connect(m_box, &QCheckBox::clicked, this, [this](bool checked) { commit(checked); });
    }

    void setValue(const FieldValue& value, const Sampling&) override {
        m_box->setChecked(std::get<bool>(value));
    }

private:
    QCheckBox* m_box;
};

class ChoiceEditor : public FieldEditor {
public:
    explicit ChoiceEditor(std::span<const Choice> choices) : m_box(new QComboBox) {
        control = m_box;
        m_box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_box->setMinimumContentsLength(6);
        for (const Choice& choice : choices)
            m_box->addItem(Text::tr(choice.label));
        connect(m_box, &QComboBox::activated, this, [this](int index) { commit(index); });
    }

    void setValue(const FieldValue& value, const Sampling&) override {
        m_box->setCurrentIndex(std::get<int>(value));
    }

private:
    QComboBox* m_box;
};

/// A typed value with an optional slider. Text that cannot be read is marked and changes nothing.
class TypedEditor : public FieldEditor {
public:
    QWidget* input() const override { return m_text; }

protected:
    explicit TypedEditor(const Field& field)
        : m_field(field), m_text(new QLineEdit), m_row(new QHBoxLayout) {
        control = new QWidget;
        control->setLayout(m_row);
        m_row->setContentsMargins({});
        m_row->setSpacing(4);
        m_row->addWidget(m_text, 1);
        m_text->setAccessibleName(Text::tr(field.label));
        m_text->setAlignment(Qt::AlignRight);
        m_text->setMinimumWidth(56);
        connect(m_text, &QLineEdit::editingFinished, this, [this] {
            if (!m_text->isModified())
                return;
            try {
                const FieldValue value = parse(m_text->text());
                m_text->setModified(false);
                markInvalid({});
                commit(value);
            } catch (const Error& error) {
                markInvalid(messageOf(error));
            }
        });
    }

    /// Throws Error.
    virtual FieldValue parse(const QString& text) const = 0;
    virtual FieldValue valueAt(int /*sliderPosition*/) const { return {}; }

    void addSlider(int first, int last) {
        slider = m_slider = new QSlider(Qt::Horizontal);
        m_slider->setRange(first, last);
        m_slider->setSingleStep(std::max(1, (last - first) / 100));
        m_slider->setPageStep(std::max(1, (last - first) / 10));
        connect(m_slider, &QSlider::sliderPressed, this, &FieldEditor::dragStarted);
        connect(m_slider, &QSlider::sliderReleased, this, &FieldEditor::dragEnded);
        connect(m_slider, &QSlider::valueChanged, this,
                [this](int position) { commit(valueAt(position)); });
    }

    void display(const QString& text, double sliderPosition = 0) {
        if (m_text->hasFocus() && m_text->isModified())
            return;
        m_text->setText(text);
        // Where it does not fit, the last digits are hidden and not the sign.
        if (!m_text->hasFocus())
            m_text->setCursorPosition(0);
        markInvalid({});
        if (m_slider != nullptr && !m_slider->isSliderDown() && std::isfinite(sliderPosition)) {
            const QSignalBlocker quiet(m_slider);
            m_slider->setValue(qRound(std::clamp(sliderPosition, -1e9, 1e9)));
        }
    }

    Field m_field;
    QLineEdit* m_text;
    QHBoxLayout* m_row;

private:
    void markInvalid(const QString& reason) {
        if (reason.isEmpty() && !m_text->property("invalid").toBool())
            return;
        m_text->setProperty("invalid", !reason.isEmpty());
        m_text->style()->polish(m_text);
        m_text->setToolTip(plainToolTip(reason));
        QToolTip::showText(m_text->mapToGlobal(m_text->rect().bottomLeft()), m_text->toolTip(),
                           m_text);
    }

    QSlider* m_slider = nullptr;
};

class TextEditor : public TypedEditor {
public:
    explicit TextEditor(const Field& field) : TypedEditor(field) {
        m_text->setPlaceholderText(Text::tr(field.blank));
    }
    void setValue(const FieldValue& value, const Sampling&) override {
        display(std::get<QString>(value));
    }

private:
    FieldValue parse(const QString& text) const override { return text.trimmed(); }
};

class NumberEditor : public TypedEditor {
public:
    NumberEditor(const Field& field, bool whole)
        : TypedEditor(field), m_whole(whole), m_scale(qstrcmp(field.suffix, "%") == 0 ? 100 : 1) {
        if (*field.suffix != '\0')
            m_row->addWidget(plainLabel(field.suffix, "faint"));
        if (std::isfinite(field.max - field.min))
            addSlider(0, whole ? static_cast<int>(field.max - field.min) : sliderSteps);
    }

    void setValue(const FieldValue& value, const Sampling&) override {
        const double number = m_whole ? std::get<int>(value) : std::get<double>(value);
        display(roundedNumber(number * m_scale, typedDigits),
                spansDecades() ? sliderSteps * std::log(number / m_field.min) /
                                     std::log(m_field.max / m_field.min)
                               : (number - m_field.min) / step());
    }

private:
    bool spansDecades() const {
        return !m_whole && m_field.min > 0 && m_field.max > 2000 * m_field.min;
    }
    double step() const { return m_whole ? 1 : (m_field.max - m_field.min) / sliderSteps; }

    FieldValue held(double number) const {
        return m_whole ? FieldValue(static_cast<int>(std::clamp(std::round(number), -2e9, 2e9)))
                       : number;
    }

    FieldValue valueAt(int position) const override {
        const double rounded =
            asShown(spansDecades() ? m_field.min * std::pow(m_field.max / m_field.min,
                                                            1.0 * position / sliderSteps)
                                   : m_field.min + position * step(),
                    3);
        return held(
            std::clamp(m_whole ? m_field.min + position : rounded, m_field.min, m_field.max));
    }

    FieldValue parse(const QString& text) const override {
        const auto number = parseNumber(QString(text).remove(m_field.suffix));
        if (!number)
            throw Error("Type a number, with a point for decimals");
        if (*number / m_scale < m_field.min || *number / m_scale > m_field.max)
            throw Error(std::isfinite(m_field.max)
                            ? Text::tr("Type a number from %1 to %2",
                                       roundedNumber(m_field.min * m_scale),
                                       roundedNumber(m_field.max * m_scale))
                            : Text::tr("Type a number from %1 up", m_field.min * m_scale));
        return held(*number / m_scale);
    }

    bool m_whole;
    double m_scale;
};

class FrequencyEditor : public TypedEditor {
public:
    explicit FrequencyEditor(const Field& field) : TypedEditor(field), m_units(new QComboBox) {
        m_units->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_units->setAccessibleName(Text::tr("Unit of %1", Text::tr(field.label)));
        m_units->setToolTip(tr("Show it as a frequency or as a period. A unit can also be typed"));
        m_row->addWidget(m_units);
        connect(m_units, &QComboBox::textActivated, this, [this](const QString& unit) {
            if (m_sampling.understands(m_value.unit))
                commit(m_sampling.express(m_sampling.toNative(m_value), unit));
        });
        if (field.min >= 0)
            addSlider(0, sliderSteps);
    }

    void setValue(const FieldValue& value, const Sampling& sampling) override {
        m_value = std::get<Frequency>(value);
        m_sampling = sampling;
        QStringList units = sampling.usualUnits();
        const QString unit = m_value.unit.isEmpty() ? sampling.nativeUnit() : m_value.unit;
        if (!units.contains(unit))
            units << unit;
        if (std::exchange(m_listedUnits, units) != units) {
            m_units->clear();
            m_units->addItems(units);
        }
        m_units->setCurrentText(unit);
        const double native = sampling.understands(unit) ? sampling.toNative(m_value) : 0;
        display(roundedNumber(m_value.value, typedDigits),
                sliderSteps * std::log(native / lowest()) / logSpan());
    }

private:
    double lowest() const { return m_sampling.binWidth() / 2; }
    double logSpan() const { return std::log(std::max(2.0, m_sampling.nyquist() / lowest())); }

    FieldValue valueAt(int position) const override {
        Frequency frequency = m_sampling.express(
            lowest() * std::exp(logSpan() * position / sliderSteps), m_value.unit);
        frequency.value = asShown(frequency.value, 3);
        return frequency;
    }

    FieldValue parse(const QString& text) const override {
        Frequency frequency = parseFrequency(text);
        if (frequency.unit.isEmpty())
            frequency = parseFrequency(text + m_units->currentText());
        m_sampling.toNative(frequency);
        if (m_field.min >= 0 && frequency.value <= 0)
            throw Error("Type a number above zero");
        return frequency;
    }

    QComboBox* m_units;
    QStringList m_listedUnits;
    Frequency m_value;
    Sampling m_sampling;
};

FieldEditor* editorFor(const FormEntry& entry) {
    if (!entry.choices.empty())
        return new ChoiceEditor(entry.choices);
    if (std::holds_alternative<bool>(entry.value))
        return new FlagEditor(entry.field);
    if (std::holds_alternative<QString>(entry.value))
        return new TextEditor(entry.field);
    if (std::holds_alternative<Frequency>(entry.value))
        return new FrequencyEditor(entry.field);
    return new NumberEditor(entry.field, std::holds_alternative<int>(entry.value));
}

} // namespace

FieldEditor* FieldEditor::make(const FormEntry& entry, QObject* parent) {
    FieldEditor* editor = editorFor(entry);
    editor->setParent(parent);
    const QString label = Text::tr(entry.field.label);
    if (editor->control->focusProxy() == nullptr)
        editor->control->setAccessibleName(label);
    if (editor->slider != nullptr)
        editor->slider->setAccessibleName(Text::tr("%1 slider", label));
    for (QWidget* widget : {editor->control, editor->slider})
        if (widget != nullptr && entry.field.tip != nullptr)
            widget->setToolTip(Text::tr(entry.field.tip));
    return editor;
}

} // namespace phasor
