#pragma once

#include "app/pipeline/strokes/live_smoothing.h"
#include "app/report/table.h"
#include "ui/views/plot_view.h"

namespace phasor {

class BandOverlay;
class Document;
class HarmonicBars;
class PlotNote;
class StrokeEditor;

/// One stroke's centred, two-sided spectrum as bars, under the filters' gain and their edges.
class HarmonicsPlot : public PlotView {
    Q_OBJECT

public:
    explicit HarmonicsPlot(StrokeEditor& editor);

    /// Dots the bars of the circles that are turning.
    void markHarmonics(std::vector<int> harmonics);

    void setFrame(const StrokeFrame& frame);
    /// Leaves the axes as they are, for a stroke that is still being drawn.
    void setSpectrum(const StrokeSpectrum& spectrum, const Recipe& recipe);

    Figure figure() const;
    Table table() const;

signals:
    void readoutChanged(const QString& text);

private:
    void updateHome();
    void pointAt(std::optional<int> harmonic);

    Document& m_document;
    StrokeSpectrum m_spectrum;
    QString m_unit;
    double m_unitSize;
    HarmonicBars* m_bars;
    BandOverlay* m_bands;
    PlotNote* m_note;
};

} // namespace phasor
