#include "ui/workspaces/stroke/smoothing_bar.h"

#include "app/data/numbers.h"
#include "app/document/document.h"
#include "ui/panels/controls.h"
#include "ui/workspaces/stroke/own_smoothing.h"
#include "ui/workspaces/stroke/stroke_editor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QSlider>

namespace phasor {
namespace {

constexpr int smoothingSteps = 400;

} // namespace

SmoothingBar::SmoothingBar(StrokeEditor& editor)
    : m_editor(editor), m_document(editor.document()), m_label(plainLabel()),
      m_slider(new QSlider(Qt::Horizontal)), m_automatic(new QCheckBox(tr("Automatic"))),
      m_sampling(m_document.sampling()) {
    Document& document = m_document;
    m_slider->setRange(0, smoothingSteps);
    m_slider->setSingleStep(smoothingSteps / 50);
    m_slider->setPageStep(smoothingSteps / 10);
    m_slider->setAccessibleName(tr("Smoothing"));
    m_slider->setToolTip(tr("Further right removes larger wiggles. Click strokes to smooth only "
                            "those, and the bare sheet for all"));
    m_automatic->setToolTip(tr("Smooth each stroke just enough to remove its own shake"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 8, 10, 8);
    layout->addWidget(m_label);
    layout->addWidget(m_slider, 1);
    layout->addWidget(m_automatic);

    connect(m_slider, &QSlider::sliderPressed, &document, &Document::beginGesture);
    connect(m_slider, &QSlider::sliderReleased, &document, &Document::endGesture);
    connect(m_slider, &QSlider::valueChanged, this,
            [this](int position) { setCutoff(cutoffAt(position), false); });
    connect(m_automatic, &QCheckBox::clicked, this,
            [this](bool automatic) { setCutoff(cutoffAt(m_slider->value()), automatic); });
    connect(&document, &Document::recipeChanged, this, &SmoothingBar::refresh);
    connect(&editor, &StrokeEditor::selectionChanged, this, &SmoothingBar::refresh);
    refresh();
}

void SmoothingBar::setSpectrum(const StrokeSpectrum& spectrum) {
    if (spectrum.magnitudes.empty()) {
        m_sampling = m_document.sampling();
    } else {
        m_sampling = spectrum.sampling();
        m_finest = std::max(spectrum.highest(), 32);
        m_automaticCutoff = spectrum.edge.cutoff();
    }
    refresh();
}

double SmoothingBar::cutoffAt(int position) const {
    return std::pow(m_finest, 1 - double(position) / smoothingSteps);
}

void SmoothingBar::refresh() {
    const std::vector<Step>& steps = m_document.rows();
    const std::size_t picked = m_editor.picked().size();
    m_label->setText(picked == 0   ? tr("Smoothing")
                     : picked == 1 ? Text::tr("Smoothing of stroke %1", m_editor.focus() + 1)
                                   : Text::tr("Smoothing of %1 strokes", picked));
    const std::size_t index = lowPassOf(m_document.recipe(), picked == 0 ? -1 : m_editor.focus());
    const Band* band =
        index < steps.size() && steps[index].enabled ? steps[index].as<Band>() : nullptr;
    m_automatic->setChecked(band != nullptr && band->automatic);
    double cutoff = m_finest;
    if (m_automatic->isChecked())
        cutoff = m_automaticCutoff;
    else if (band != nullptr && m_sampling.understands(band->high.unit))
        cutoff = m_sampling.toNative(band->high);
    const QSignalBlocker quiet(m_slider);
    if (!m_slider->isSliderDown())
        m_slider->setValue(
            qRound(smoothingSteps *
                   (1 - std::log(std::clamp(cutoff, 1.0, m_finest)) / std::log(m_finest))));
}

void SmoothingBar::setCutoff(double cutoff, bool automatic) {
    m_document.edit(tr("Change Smoothing"), [&](Recipe& recipe) {
        const std::size_t index = lowPassFor(recipe, m_editor.picked(), m_editor.focus());
        recipe.steps[index].enabled = true;
        Band& band = std::get<Band>(recipe.steps[index].action);
        band.automatic = automatic;
        band.high = m_sampling.express(cutoff, band.high.value > 0 ? band.high.unit : "px");
        band.high.value = asShown(band.high.value, 3);
    });
}

} // namespace phasor
