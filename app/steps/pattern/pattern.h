#pragma once

#include "app/steps/step_info.h"

namespace phasor {

/// Halftone dots, ripples, textures and stripes.
struct Pattern {
    static constexpr StepInfo info{.key = "pattern",
                                   .kinds = ForImages,
                                   .label = PHASOR_LABEL("Pattern, &Found in Each File"),
                                   .icon = "remove-pattern",
                                   .option = "remove-pattern",
                                   .help = "Find and remove periodic patterns in an image"};

    bool inEachFile = true;

    /// Warns if there is none.
    static std::vector<Step> find(const Data& data, Job& job);
    QString title() const {
        return inEachFile ? Text::tr("Pattern, found in each file") : Text::tr("Pattern");
    }
    void visitFields(FieldVisitor& visitor) {
        visitor.visit({"in_each_file", PHASOR_LABEL("Find anew in each file"),
                       PHASOR_LABEL("For a recipe or a batch: every file is searched for its own")},
                      inEachFile);
    }
    bool operator==(const Pattern&) const = default;
};

} // namespace phasor
