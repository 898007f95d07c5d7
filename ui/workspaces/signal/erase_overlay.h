#pragma once

#include "ui/views/step_overlay.h"
#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

/// The erased rectangles over the spectrogram. Their sides can be dragged, and the Erase tool
/// draws new ones.
class EraseOverlay : public StepOverlay {
public:
    EraseOverlay(PlotView* plot, SignalModel& model)
        : StepOverlay(plot, model.document()), m_model(model) {}

protected:
    std::optional<Handle> handleAt(QPointF position) const override;
    void draw(QCPPainter* painter) override;

private:
    /// In pixels; none for other steps, and for one that is off or does not fit the signal.
    std::optional<QRectF> outlineOf(const Step& step) const;
    Erase eraseWithin(const QRectF& outline) const;

    SignalModel& m_model;
};

} // namespace phasor
