#pragma once

#include "app/steps/step_info.h"

namespace phasor {

/// Mains hum and its harmonics.
struct Hum {
    static constexpr StepInfo info{.key = "hum",
                                   .kinds = ForSignals,
                                   .place = Place::Level,
                                   .label = PHASOR_LABEL("Hum, &Found in Each File"),
                                   .icon = "hum",
                                   .option = "remove-hum",
                                   .help = "Find and remove mains hum and its harmonics"};

    bool inEachFile = true;

    /// Warns if there is none.
    static std::vector<Step> find(const Data& data, Job& job);
    QString title() const {
        return inEachFile ? Text::tr("Hum, found in each file") : Text::tr("Hum");
    }
    void visitFields(FieldVisitor& visitor) {
        visitor.visit({"in_each_file", PHASOR_LABEL("Find anew in each file"),
                       PHASOR_LABEL("For a recipe or a batch: every file is searched for its own")},
                      inEachFile);
    }
    bool operator==(const Hum&) const = default;
};

} // namespace phasor
