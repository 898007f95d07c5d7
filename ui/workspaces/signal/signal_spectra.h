#pragma once

#include "app/document/job_lane.h"
#include "ui/workspaces/signal/curves.h"

namespace phasor {

class SignalModel;

/// The spectra of a model's curves, and what is read off the measured one.
class SignalSpectra : public QObject {
    Q_OBJECT

public:
    explicit SignalSpectra(SignalModel& model);

    /// Follows the model's curves and settings, measuring only what is not yet known.
    void measure();
    /// Stops measuring and drops the curves, without a signal.
    void clear();
    /// Makes the next measure() start afresh.
    void forget() { m_known.clear(); }
    JobLane& lane() { return m_lane; }

    /// Back to front.
    const std::vector<SpectrumCurve>& curves() const { return m_curves; }
    /// Null until there is one.
    const SpectrumCurve* measured() const;
    /// The chosen peak, as an index into the measured spectrum's.
    std::optional<std::size_t> chosenPeak() const;
    /// With the digits that interpolation gives a peak.
    QString frequencyText(double frequency) const;
    /// The measured spectrum's value in the scale in view, with its unit.
    QString levelText(double frequency) const;
    /// A first width for a notch, which takes a tone as the spectrum shows it.
    Frequency notchWidthAt(double frequency) const;

signals:
    void changed();

private:
    void show(std::vector<SpectrumCurve> spectra);
    double resolution() const;

    SignalModel& m_model;
    JobLane& m_lane;
    std::vector<SpectrumCurve> m_curves;
    std::vector<SharedSpectrum> m_known; ///< those in view, and others that may come back
};

} // namespace phasor
