#pragma once

#include "app/steps/mask/strokes/stroke_gain.h"

#include <QWidget>

class QCheckBox;
class QSlider;

namespace phasor {

class Document;

/// One slider for the recipe's first low-pass, which it adds if there is none.
class SmoothingBar : public QWidget {
    Q_OBJECT

public:
    explicit SmoothingBar(Document& document);

    /// The slider spans this stroke's harmonics, down to the first.
    void setSpectrum(const StrokeSpectrum& spectrum);

private:
    void refresh();
    /// In cycles per stroke.
    double cutoffAt(int position) const;
    void setCutoff(double cutoff, bool automatic);

    Document& m_document;
    QSlider* m_slider;
    QCheckBox* m_automatic;
    Sampling m_sampling;
    double m_finest = 128;
    double m_automaticCutoff = 16;
};

} // namespace phasor
