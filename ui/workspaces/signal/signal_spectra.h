#pragma once

#include "app/document/job_lane.h"
#include "app/measure/signal/signal_axes.h"
#include "app/pipeline/signal/plotted_spectrum.h"

#include <QColor>

namespace phasor {

/// What a curve is, in the legend and in colour.
struct CurveLook {
    enum class Role { Behind, Front, Removed, OtherFile };

    QString name;
    QString unit;
    Role role = Role::Front;
    std::size_t index = 0; ///< into the theme's curves
    bool alone = true;     ///< the only channel in view
    bool measured = false; ///< the one that the tables describe

    QColor colour() const;
};

struct Curve {
    CurveLook look;
    SharedTraces traces;
    std::size_t channel = 0;
    double start = 0; ///< in plotted units
    double rate = 1;
};

struct SpectrumCurve {
    CurveLook look;
    SharedSpectrum plotted;
};

/// Another file, laid over the plots.
struct OtherFile {
    QString path;
    SharedTraces traces;
    std::shared_ptr<const Data> data;

    std::size_t shownChannels() const {
        return std::min<std::size_t>(traces->signal().channels.size(), 6);
    }
};

/// The curves of those files that can share `axes` with `signal`, in the colours after its own.
std::vector<Curve> curvesOfOtherFiles(const std::vector<OtherFile>& files, const Signal& signal,
                                      const SignalAxes& axes);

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
    /// That of the curves as they are; 0 if they are not averaged by themselves.
    std::size_t automaticSegment() const;
    /// The chosen peak, as an index into the measured spectrum's.
    std::optional<std::size_t> chosenPeak() const;
    /// With the digits that interpolation gives a peak.
    QString frequencyText(double frequency) const;
    /// As on the axis, which for a radio has its centre frequency added.
    QString placeText(double frequency) const;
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
