#pragma once

#include "app/data/fields.h"
#include "app/data/job.h"
#include "app/measure/signal/trace.h"
#include "app/report/table.h"

#include <complex>

namespace phasor {

inline constexpr char machineFold[] = PHASOR_LABEL("Vibration and sound");

/// What is measured in place of a signal itself: its integral, or what the ear makes of it.
struct Conditioning {
    enum class Weighting { None, A, C };

    int integrations = 0;
    std::optional<Frequency> lowest; ///< that is integrated; below it, noise would swamp all else
    Weighting weighting = Weighting::None;

    bool acts() const { return integrations > 0 || weighting != Weighting::None; }
    /// Of the outcome, for a signal whose values are in `unit`.
    QString unitFor(const QString& unit, const Signal& signal) const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Conditioning&) const = default;
};

/// A conditioning's gain for one trace.
class ConditioningGain {
public:
    /// Throws Error for a weighting of what has no rate in Hz.
    ConditioningGain(const Conditioning& conditioning, const Signal& signal, const Trace& trace,
                     Stretch stretch, Job& job);

    std::complex<double> operator()(double cyclesPerSample) const;
    /// The lowest frequency that is integrated, in cycles per sample; 0 if nothing is.
    double lowest() const { return m_lowest; }
    /// For an export's header.
    SettingsRecord settings() const;

    /// The stretch as it has become.
    Channel applied(const Trace& trace, Stretch stretch, Job& job) const;

private:
    Conditioning m_conditioning;
    Sampling m_sampling;
    double m_rate;
    double m_hertz = 0; ///< in one cycle per sample
    double m_unitFactor;
    double m_lowest = 0;
};

} // namespace phasor
