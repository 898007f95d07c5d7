#pragma once

#include "app/steps/step_info.h"

namespace phasor {

/// Undoes a known blur by a Wiener filter.
struct Deconvolve {
    static constexpr StepInfo info{.key = "deconvolve",
                                   .kinds = ForImages,
                                   .place = Place::Sharpen,
                                   .label = PHASOR_LABEL("Decon&volve"),
                                   .icon = "deconvolve",
                                   .option = "deconvolve",
                                   .value = "KERNEL",
                                   .help = "Undo a blur: gaussian:SIGMA, disc:RADIUS or "
                                           "motion:LENGTH[:DEGREES] in pixels, or an image of it"};
    enum class Form { Gaussian, Disc, Motion, Measured };

    Form form = Form::Gaussian;
    double size = 1;  ///< in pixels: the sigma, the radius or the length
    double angle = 0; ///< of a motion: degrees anticlockwise from the x axis, as seen on the screen
    std::vector<double> weights; ///< of a measured blur, row by row
    int columns = 1;
    double smoothing = 1; ///< multiplies the estimated noise level

    /// From the luma of a picture of one point. Throws Error where that sums to nothing.
    static Deconvolve measured(const Image& point);
    static Deconvolve parse(const QString& text, const ImageReader& read);
    QString optionText() const;

    Image run(const Image& image, const StepContext& context, Job& job) const;
    /// How many pixels around a part its preview needs.
    int reach() const;
    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Deconvolve&) const = default;
};

} // namespace phasor
