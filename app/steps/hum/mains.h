#pragma once

#include "app/data/job.h"
#include "app/steps/step_info.h"

namespace phasor {

/// Follows a hum as it wanders and subtracts it, which leaves all else at its frequencies.
struct Mains {
    static constexpr StepInfo info{.key = "mains",
                                   .kinds = ForSignals,
                                   .place = Place::Level,
                                   .label = PHASOR_LABEL("Hum of &Any Frequency"),
                                   .icon = "hum"};

    Frequency frequency{50, "Hz"};
    int harmonics = 80;

    /// Channels without that hum stay as they are.
    Signal run(const Signal& signal, const StepContext& context, Job& job) const;

    QString title() const { return Text::tr("Hum at %1", displayText(frequency)); }
    void visitFields(FieldVisitor& visitor) {
        visitor.visit(
            {"frequency", PHASOR_LABEL("Frequency"),
             PHASOR_LABEL("The hum is followed around this, within 1% in audio and 3% otherwise"),
             0},
            frequency);
        visitor.visit(
            {"harmonics", PHASOR_LABEL("Harmonics"),
             PHASOR_LABEL(
                 "The highest multiple that is looked at; only those that are there are taken"),
             1, 200},
            harmonics);
    }
    bool operator==(const Mains&) const = default;
};

} // namespace phasor
