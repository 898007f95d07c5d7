#include "app/measure/spectrum_options.h"

namespace phasor {

void SpectrumOptions::visitWindow(FieldVisitor& visitor) {
    using Type = Window::Type;
    static constexpr Choice windows[] = {
        {"auto", PHASOR_LABEL("Automatic")},    {"hann", PHASOR_LABEL("Hann")},
        {"rect", PHASOR_LABEL("Rectangular")},  {"hamming", PHASOR_LABEL("Hamming")},
        {"blackman", PHASOR_LABEL("Blackman")}, {"blackmanharris", PHASOR_LABEL("Blackman-Harris")},
        {"flattop", PHASOR_LABEL("Flat top")},  {"kaiser", PHASOR_LABEL("Kaiser")},
        {"tukey", PHASOR_LABEL("Tukey")}};
    // Files and options give it as one text, and a form as a choice and a number.
    visitor.visitText(
        {.key = "window",
         .tip = PHASOR_LABEL("auto (hann, or rect for a transient), hann, rect, hamming, blackman, "
                             "blackmanharris, flattop, kaiser:B or tukey:A"),
         .option = "window"},
        automaticWindow ? "auto" : window.name(), [this](const QString& text) {
            window = text == "auto" ? Window() : parseWindow(text);
            automaticWindow = text == "auto";
        });
    const int index = visitor.visited(
        {nullptr, PHASOR_LABEL("Window"),
         PHASOR_LABEL(
             "Automatic is Hann, or no taper for a blow or a burst. Flat top draws tones at their "
             "true height, and Blackman-Harris shows faint ones beside strong ones")},
        automaticWindow ? 0 : 1 + static_cast<int>(window.type), windows);
    automaticWindow = index == 0;
    if (const auto type = static_cast<Type>(std::max(index - 1, 0)); type != window.type)
        window = {type, type == Type::Kaiser ? 9 : type == Type::Tukey ? 0.5 : 0};
    if (window.type >= Type::Kaiser)
        visitor.visit(
            {nullptr, PHASOR_LABEL("Shape"),
             PHASOR_LABEL("Kaiser's beta, or the share of a Tukey window that is tapered"), 0,
             window.type == Type::Kaiser ? 50.0 : 1.0},
            window.parameter);
}

void SpectrumOptions::visitSegments(FieldVisitor& visitor, bool shown) {
    visitor.visit({.key = "segment",
                   .label = shown ? PHASOR_LABEL("Segment") : nullptr,
                   .tip = PHASOR_LABEL(
                       "Average segments of this many samples (Welch); 0 takes the record whole"),
                   .min = 0,
                   .suffix = "samples",
                   .option = "segment",
                   .kinds = ForSignals},
                  segment);
    visitor.visit({.key = "overlap",
                   .label = shown && segment > 0 ? PHASOR_LABEL("Overlap") : nullptr,
                   .tip = PHASOR_LABEL("How much of each segment the next one shares"),
                   .min = 0,
                   .max = 0.9999,
                   .suffix = "%",
                   .option = "overlap",
                   .kinds = ForSignals},
                  overlap);
}

void SpectrumOptions::visitTrendAndPadding(FieldVisitor& visitor) {
    visitor.visit(
        {.key = "detrend",
         .label = PHASOR_LABEL("Detrend"),
         .tip = PHASOR_LABEL(
             "What is taken out before measuring, so that it does not bury the low frequencies"),
         .fold = trendFold,
         .option = "detrend"},
        detrend, detrends);
    visitor.visit({.key = "padding",
                   .label = PHASOR_LABEL("Padding"),
                   .tip = PHASOR_LABEL("Zeros lengthen the transform this many times. The curve "
                                       "gets smoother; the resolution stays"),
                   .min = 1,
                   .suffix = "×",
                   .fold = trendFold,
                   .option = "pad",
                   .kinds = ForSignals},
                  padding);
}

void SpectrumOptions::visitFields(FieldVisitor& visitor) {
    visitWindow(visitor);
    visitSegments(visitor);
    visitTrendAndPadding(visitor);
    page = visitor.visited({.key = "page",
                            .tip = PHASOR_LABEL("The page of a stack, counted from 1"),
                            .min = 1,
                            .option = "page",
                            .kinds = ForImages},
                           page + 1) -
           1;
}

} // namespace phasor
