#include "ui/workspaces/image/number_slider.h"

#include "ui/panels/labels.h"

#include <QBoxLayout>
#include <QSlider>
#include <QSpinBox>

namespace phasor {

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

} // namespace phasor
