#include "app/cli/spectrum_arguments.h"

#include "app/data/numbers.h"

namespace phasor::cli {

std::vector<Option> measuringOptions(SpectrumOptions& spectrum) {
    using Argument = const QString&;
    return {
        {"--window", "NAME",
         "auto (default: hann, or rect for a transient), hann, rect, hamming, blackman, "
         "blackmanharris, flattop, kaiser:B or tukey:A",
         [&spectrum](Argument text) {
             spectrum.automaticWindow = text == "auto";
             spectrum.window = spectrum.automaticWindow ? Window() : parseWindow(text);
         }},
        {"--detrend", "HOW", "none, mean (default) or linear",
         choose(spectrum.detrend, detrendNames)},
        {"--segment", "N", "Signals: average segments of N samples (Welch)",
         [&spectrum](Argument text) { spectrum.segment = positiveCount(text); }},
        {"--overlap", "SHARE", "Signals: the segments' overlap (default 0.5)",
         [&spectrum](Argument text) {
             spectrum.overlap = parseNumber(text).value_or(-1);
             if (spectrum.overlap < 0 || spectrum.overlap >= 1)
                 throw UsageError(Text::tr("'%1' is not a share from 0 to below 1").arg(text));
         }},
        {"--pad", "FACTOR", "Signals: zero-pad to this many times the length",
         [&spectrum](Argument text) { spectrum.padding = static_cast<int>(positiveCount(text)); }},
        {"--page", "N", "Images: the page of a stack, counted from 1",
         [&spectrum](Argument text) { spectrum.page = static_cast<int>(positiveCount(text)) - 1; }},
    };
}

void checkSpectrumOptions(const SpectrumOptions& spectrum, const Data& data) {
    const SpectrumOptions usual;
    const auto refuse = [&](bool given, const char* option, Kind kind) {
        if (given && kindOf(data) != kind)
            throw UsageError(
                Text::tr("%1 does not apply to %2 data").arg(option, kindName(kindOf(data))));
    };
    refuse(spectrum.scale != usual.scale, "--scale", Kind::Signal);
    refuse(spectrum.segment != usual.segment, "--segment", Kind::Signal);
    refuse(spectrum.padding != usual.padding, "--pad", Kind::Signal);
    const bool signalPhase = kindOf(data) == Kind::Signal && spectrum.part == SpectrumPart::Phase;
    refuse(spectrum.part != usual.part && !signalPhase, "--part", Kind::Image);
    refuse(spectrum.page != usual.page, "--page", Kind::Image);
    const auto* image = std::get_if<Image>(&data);
    if (image != nullptr && spectrum.page >= image->pages)
        throw Error(Text::tr("there is no page %1; the last is %2")
                        .arg(spectrum.page + 1)
                        .arg(image->pages));
}

} // namespace phasor::cli
