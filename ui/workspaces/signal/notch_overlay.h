#pragma once

#include "ui/views/step_overlay.h"
#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

/// Handles for notches and combs over the spectrum: one moves the centre, and two set the width.
/// The Notch and Comb tools add one, on the nearest peak.
class NotchOverlay : public StepOverlay {
public:
    NotchOverlay(PlotView* plot, SignalModel& model)
        : StepOverlay(plot, model.document()), m_model(model) {}

protected:
    std::optional<Handle> handleAt(QPointF position) const override;
    void draw(QCPPainter* painter) override;

private:
    struct Knob {
        int step = 0;
        bool setsWidth = false;
        double centre = 0;
        QPointF place;
    };

    std::vector<Knob> knobs() const;
    Handle handleOf(const Knob& knob) const;
    Frequency centreAt(QPointF position, const QString& unit, bool isComb) const;

    SignalModel& m_model;
};

} // namespace phasor
