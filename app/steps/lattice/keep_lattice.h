#pragma once

#include "app/steps/step_info.h"

namespace phasor {

/// Keeps what stands above the ring that it lies on in the spectrum, as a crystal's spots do, and
/// drops what an amorphous film or noise puts in all directions alike.
struct KeepLattice {
    static constexpr StepInfo info{.key = "keep_lattice",
                                   .kinds = ForImages,
                                   .place = Place::Sharpen,
                                   .label = PHASOR_LABEL("&Keep Lattice"),
                                   .icon = "keep-lattice",
                                   .option = "keep-lattice",
                                   .help = "Keep a crystal's lattice, and drop the film and noise",
                                   .looksWithinScope = true};

    double threshold = 2; ///< the gain is 1 - threshold x the ring's power / the power

    /// Keeps the mean. A page with no spots is left alone, with a warning.
    Image run(const Image& image, const StepContext& context, Job& job) const;
    static QString title() { return Text::tr("Keep lattice"); }
    void visitFields(FieldVisitor& visitor) {
        visitor.visit({"threshold", PHASOR_LABEL("Threshold"),
                       PHASOR_LABEL("How far above its ring a frequency must stand. Lower keeps "
                                    "more of defects and edges, and more noise"),
                       0, 8, "×"},
                      threshold);
    }
    bool operator==(const KeepLattice&) const = default;
};

} // namespace phasor
