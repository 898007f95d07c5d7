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
    visitMethod(visitor);
    page = visitor.visited({.key = "page",
                            .tip = PHASOR_LABEL("The page of a stack, counted from 1"),
                            .min = 1,
                            .option = "page",
                            .kinds = ForImages},
                           page + 1) -
           1;
}

void SpectrumOptions::visitTimes(FieldVisitor& visitor) {
    static constexpr Choice choices[] = {{"own", PHASOR_LABEL("Own, no aliases")},
                                         {"periodogram", PHASOR_LABEL("Own, with aliases")},
                                         {"even", PHASOR_LABEL("Interpolated")}};
    visitor.visit(
        {.key = "times",
         .label = PHASOR_LABEL("Times"),
         .tip = PHASOR_LABEL("How uneven samples and gaps are measured: at their own times, with "
                             "or without the aliases that those make, or on an even grid"),
         .option = "times",
         .kinds = ForSignals},
        times, choices);
}

void SpectrumOptions::visitEnvelopeBand(FieldVisitor& visitor) {
    visitBand(visitor,
              {.key = "envelope_band",
               .label = PHASOR_LABEL("Band"),
               .tip = PHASOR_LABEL("The band whose envelope is taken, as LO:HI; by default, the "
                                   "one where blows repeat most clearly"),
               .blank = PHASOR_LABEL("automatic"),
               .option = "envelope-band",
               .kinds = ForSignals},
              envelopeBand);
}

void SpectrumOptions::visitShaftSpeed(FieldVisitor& visitor) {
    visitor.visitOptional(
        {.key = "shaft_speed",
         .label = PHASOR_LABEL("Shaft speed"),
         .tip = PHASOR_LABEL(
             "Such as 1480rpm or 25Hz: frequencies are also given as its multiples, or orders"),
         .fold = machineFold,
         .blank = PHASOR_LABEL("as in 1480 rpm"),
         .option = "shaft-speed",
         .kinds = ForSignals},
        shaftSpeed);
}

void visitBand(FieldVisitor& visitor, const Field& field, std::optional<Band>& band) {
    visitor.visitText(field, band ? exactText(band->low) + ':' + exactText(band->high) : QString(),
                      [&](const QString& text) {
                          band = text.isEmpty()
                                     ? std::nullopt
                                     : std::optional(parseBand(Band::Type::BandPass, text));
                      });
}

void SpectrumOptions::visitMethod(FieldVisitor& visitor) {
    visitor.visit({.key = "max_hold",
                   .label = PHASOR_LABEL("Max hold"),
                   .tip = PHASOR_LABEL("Keep the greatest of the segments, not their mean"),
                   .option = "max-hold",
                   .kinds = ForSignals},
                  maxHold);
    visitTimes(visitor);
    visitor.visit({.key = "envelope",
                   .label = PHASOR_LABEL("Envelope"),
                   .tip = PHASOR_LABEL(
                       "Measure how the signal swells and fades, as a damaged bearing makes it"),
                   .option = "envelope",
                   .kinds = ForSignals},
                  envelope);
    visitEnvelopeBand(visitor);
    visitor.visit({"conditioning"}, conditioning);
    visitShaftSpeed(visitor);
}

} // namespace phasor
