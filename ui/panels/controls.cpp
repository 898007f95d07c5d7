#include "ui/panels/controls.h"

#include "ui/theme/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QSlider>
#include <QSpinBox>
#include <QTextDocument>
#include <QVBoxLayout>

namespace phasor {

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    return label;
}

QLabel* noteLabel(const QString& text) {
    QLabel* label = plainLabel(text, "faint");
    label->setWordWrap(true);
    return label;
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

QToolButton* iconButton(const QString& iconName, const QString& name) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

ElidedLabel::ElidedLabel(const char* role) {
    setTextFormat(Qt::PlainText);
    setProperty("role", role);
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, fontMetrics().height()};
}

void ElidedLabel::paintEvent(QPaintEvent*) {
    const QRect area = contentsRect();
    QPainter(this).drawText(area, static_cast<int>(alignment()),
                            fontMetrics().elidedText(text(), Qt::ElideRight, area.width() + 1));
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

QToolButton* actionButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QWidget* stack(QWidget* whole, const QWidgetList& parts, const QWidget* stretchy) {
    auto* layout = new QVBoxLayout(whole);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* part : parts)
        layout->addWidget(part, part == stretchy ? 1 : 0);
    return whole;
}

NumberSlider::NumberSlider(const QString& label, const QString& tip, const QString& suffix)
    : m_slider(new QSlider(Qt::Horizontal)), m_box(new QSpinBox) {
    setToolTip(tip);
    m_slider->setAccessibleName(label);
    m_box->setAccessibleName(label);
    m_box->setSuffix(suffix);
    m_box->setKeyboardTracking(false);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(plainLabel(label));
    row->addWidget(m_slider, 1);
    row->addWidget(m_box);
    connect(m_box, &QSpinBox::valueChanged, m_slider, &QSlider::setValue);
    connect(m_slider, &QSlider::valueChanged, m_box, &QSpinBox::setValue);
    connect(m_slider, &QSlider::valueChanged, this, &NumberSlider::changed);
}

void NumberSlider::setRange(int least, int most) {
    m_box->setRange(least, most);
    m_slider->setRange(least, most);
}

int NumberSlider::value() const {
    return m_slider->value();
}

void NumberSlider::setValue(int value) {
    m_slider->setValue(value);
}

void setChoices(QComboBox& box, const QStringList& choices) {
    QStringList present;
    for (int i = 0; i < box.count(); ++i)
        present << box.itemText(i);
    if (present == choices)
        return;
    box.clear();
    box.addItems(choices);
}

} // namespace phasor
