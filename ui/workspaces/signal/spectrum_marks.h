#pragma once

#include "ui/views/plot_view.h"
#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

/// The strongest peak of `curve` within a few pixels of `x`.
std::optional<SignalPeak> peakNear(const SpectrumCurve* curve, const QCPAxis* axis, double x);

/// The frequency at `x`, with no more digits than a pixel can tell apart.
double frequencyAtPixel(const QCPAxis* axis, double x);

/// What is drawn of `curve` at `x`: a peak close by, or else the highest bin under that pixel.
double drawnFrequencyAt(const SpectrumCurve* curve, const QCPAxis* axis, double x);

/// Peak markers, harmonic markers and the two cursors, over the spectrum.
class SpectrumMarks : public PlotOverlay {
public:
    SpectrumMarks(PlotView* plot, SignalModel& model);

    bool press(QPointF position, Qt::KeyboardModifiers modifiers) override;
    void drag(QPointF position) override;
    void release(QPointF position) override;
    std::optional<Qt::CursorShape> cursorAt(QPointF position) const override;

protected:
    void draw(QCPPainter* painter) override;

private:
    std::optional<std::size_t> measuringCursorAt(QPointF position) const;
    double snappedFrequency(QPointF position) const;
    void choosePeak(double frequency);
    void drawPeaks(QCPPainter* painter, const SpectrumCurve& curve, std::size_t chosen) const;
    void drawHarmonics(QCPPainter* painter, double fundamental) const;
    void drawCursors(QCPPainter* painter) const;

    SignalModel& m_model;
    std::size_t m_dragged = 0;
    std::optional<QPointF> m_restingAt; ///< where a new pair was started, until the mouse leaves it
};

} // namespace phasor
