#include "ui/workspaces/image/stack_sliders.h"

#include "app/data/error.h"
#include "app/data/numbers.h"
#include "ui/panels/controls.h"

#include <QLabel>
#include <QVBoxLayout>

namespace phasor {
namespace {

QString labelOf(const StackAxis& axis) {
    static const QMap<char, const char*> labels{{'C', QT_TRANSLATE_NOOP("Phasor", "Channel")},
                                                {'T', QT_TRANSLATE_NOOP("Phasor", "Time")},
                                                {'Z', "Z"},
                                                {'S', QT_TRANSLATE_NOOP("Phasor", "Series")}};
    return Text::tr(labels.value(axis.name, QT_TRANSLATE_NOOP("Phasor", "Page")));
}

/// A channel's name, or how far along the axis the page lies.
QString placeText(const StackAxis& axis, int index) {
    return axis.step > 0 ? roundedNumber(index * axis.step) + ' ' + axis.unit
                         : axis.labels.value(index);
}

} // namespace

StackSliders::StackSliders() {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 4, 10, 4);
    column->setSpacing(4);
}

void StackSliders::setStack(const ImageInfo& image) {
    const std::vector<StackAxis> axes =
        image.axes.empty() ? std::vector<StackAxis>{{'P', image.pages}} : image.axes;
    setVisible(image.pages > 1);
    if (std::exchange(m_axes, axes) == axes)
        return;
    qDeleteAll(std::exchange(m_sliders, {}));
    const bool namesPlaces = std::ranges::any_of(
        axes, [](const StackAxis& axis) { return !placeText(axis, 0).isEmpty(); });
    for (const StackAxis& axis : axes) {
        auto* slider = new NumberSlider(
            labelOf(axis), tr("The page of the stack that is shown (Page Up, Page Down)"));
        slider->setRange(1, axis.size);
        if (axes.size() > 1)
            slider->findChild<QLabel*>()->setMinimumWidth(
                fontMetrics().horizontalAdvance(labelOf({'C'})));
        auto* place = new ElidedLabel("faint");
        place->setFixedWidth(100);
        place->setText(placeText(axis, 0));
        slider->layout()->addWidget(place);
        place->setVisible(namesPlaces);
        connect(slider, &NumberSlider::changed, this,
                [this, place, axis, index = m_sliders.size()](int value) {
                    m_active = index;
                    place->setText(placeText(axis, value - 1));
                    emit changed(page());
                });
        m_sliders.push_back(slider);
        layout()->addWidget(slider);
    }
    m_active = (std::ranges::find(axes, 'Z', &StackAxis::name) - axes.begin()) % axes.size();
}

int StackSliders::page() const {
    int index = 0;
    for (std::size_t i = 0; i < m_sliders.size(); ++i)
        index = index * m_axes[i].size + m_sliders[i]->value() - 1;
    return index + 1;
}

void StackSliders::setPage(int page) {
    int index = std::max(page, 1) - 1;
    for (std::size_t i = m_sliders.size(); i-- > 0; index /= m_axes[i].size)
        m_sliders[i]->setValue(1 + (i == 0 ? index : index % m_axes[i].size));
}

void StackSliders::step(int pages) {
    m_sliders[m_active]->setValue(m_sliders[m_active]->value() + pages);
}

} // namespace phasor
