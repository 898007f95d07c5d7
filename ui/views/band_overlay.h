#pragma once

#include "ui/views/step_overlay.h"

namespace phasor {

/// The document's pass bands over a plot whose x axis is frequency in native units: the gain curve,
/// a shade over what is removed, and edges to drag. On a two-sided plot the edges are mirrored,
/// except those of a complex signal's band.
class BandOverlay : public StepOverlay {

public:
    using StepOverlay::StepOverlay;

    /// The sampling of the spectrum in view, where it is not the document's (one stroke's, say).
    void setSampling(const std::optional<Sampling>& sampling);
    /// Where an automatic low-pass has settled, in native units. Dragging it makes it manual.
    void setAutomaticCutoff(double cutoff);
    /// Replaces the gain curve, to include steps other than bands. It is given the ends of each
    /// pixel's frequency range, so that it can keep narrow notches visible.
    void setGain(std::function<double(double from, double to)> gain);
    /// While set, a press away from any edge adds a band of this type and drags it out.
    void setNewBandType(std::optional<Band::Type> type) { m_newBandType = type; }

protected:
    std::optional<Handle> handleAt(QPointF position) const override;
    void draw(QCPPainter* painter) override;

private:
    struct Edge {
        int step;
        Frequency Band::*member;
        double frequency; ///< native; negative for a mirror image
    };

    const Sampling& sampling() const;
    /// None for a step that is off, is no band, or has a unit that this data lacks.
    std::optional<Band> shownBand(const Step& step) const;
    std::vector<Edge> edges() const;
    bool isOneSided(const Band& band) const;
    Frequency frequencyAt(QPointF position, const Band& band, const QString& unit) const;
    std::function<double(double, double)> bandGain() const;
    void drawGain(QCPPainter* painter) const;
    void drawEdge(QCPPainter* painter, const Edge& edge) const;

    std::optional<Sampling> m_sampling;
    double m_automaticCutoff = 0;
    std::function<double(double, double)> m_gain;
    std::optional<Band::Type> m_newBandType;
};

} // namespace phasor
