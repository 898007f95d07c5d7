#pragma once

#include "app/steps/step_info.h"

namespace phasor {

/// Undoes a known blur.
struct Deconvolve {
    static constexpr StepInfo info{.key = "deconvolve",
                                   .kinds = ForImages,
                                   .place = Place::Sharpen,
                                   .label = PHASOR_LABEL("Decon&volve"),
                                   .icon = "deconvolve",
                                   .option = "deconvolve",
                                   .value = "KERNEL",
                                   .help = "Undo a blur: gaussian:SIGMA[:SIGMA_Z], disc:RADIUS or "
                                           "motion:LENGTH[:DEGREES] in pixels, or an image of it"};
    enum class Form { Gaussian, Disc, Motion, Measured };
    enum class Method { Automatic, Wiener, RichardsonLucy };

    Form form = Form::Gaussian;
    double size = 1;  ///< in pixels: the sigma, the radius or the length
    double angle = 0; ///< of a motion: degrees anticlockwise from the x axis, as seen on the screen
    std::vector<double> weights; ///< of a measured blur, row by row
    int columns = 1;
    double smoothing = 1; ///< multiplies the estimated noise level
    double depth = 0;     ///< of a Gaussian: its sigma through Z, in slices
    int slices = 1;       ///< of a measured blur
    Method method = Method::Automatic;

    /// From the luma of a picture or a stack of one point. Throws Error where that sums to nothing.
    static Deconvolve measured(const Image& point);
    static Deconvolve parse(const QString& text, const ImageReader& read);
    QString optionText() const;

    Image run(const Image& image, const StepContext& context, Job& job) const;
    /// How many pixels around a part its preview needs; negative where it has none.
    int reach() const;
    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Deconvolve&) const = default;
};

} // namespace phasor
