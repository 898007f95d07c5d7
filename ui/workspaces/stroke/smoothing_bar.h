#pragma once

#include "app/steps/mask/strokes/stroke_gain.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QSlider;

namespace phasor {

class Document;
class StrokeEditor;

/// One slider for the low-pass of the picked strokes, or of all. It adds one if there is none.
class SmoothingBar : public QWidget {
    Q_OBJECT

public:
    explicit SmoothingBar(StrokeEditor& editor);

    /// The slider spans this stroke's harmonics, down to the first.
    void setSpectrum(const StrokeSpectrum& spectrum);

private:
    void refresh();
    /// In cycles per stroke.
    double cutoffAt(int position) const;
    void setCutoff(double cutoff, bool automatic);

    StrokeEditor& m_editor;
    Document& m_document;
    QLabel* m_label;
    QSlider* m_slider;
    QCheckBox* m_automatic;
    Sampling m_sampling;
    double m_finest = 128;
    double m_automaticCutoff = 16;
};

} // namespace phasor
