#include "ui/workspaces/image/display_settings.h"

#include "app/report/colour_map.h"
#include "app/steps/own_units.h"

namespace phasor {
namespace {

constexpr Choice displayWindows[] = {{"hann", PHASOR_LABEL("Hann")},
                                     {"tukey:0.25", PHASOR_LABEL("Tukey")},
                                     {"blackmanharris", PHASOR_LABEL("Blackman-Harris")},
                                     {"flattop", PHASOR_LABEL("Flat top")},
                                     {"rect", PHASOR_LABEL("None")}};

const std::vector<Choice>& spectrumColours() {
    static const std::vector<Choice> all = colourChoices(PHASOR_LABEL("Automatic"));
    return all;
}

} // namespace

std::vector<Choice> colourChoices(const char* usual) {
    std::vector<Choice> maps{{"", usual}};
    for (const ColourMap& map : colourMaps())
        maps.push_back({map.name, map.title});
    return maps;
}

void DisplaySettings::suit(const ImageInfo& image) {
    const Sampling sampling = Sampling::of(image);
    units = {{"/px", PHASOR_LABEL("cycles/px")}};
    for (const Choice& unit : {Choice{"lpi", "lpi"},
                               {"/nm", PHASOR_LABEL("cycles/nm")},
                               {"/µm", PHASOR_LABEL("cycles/µm")},
                               {"/mm", PHASOR_LABEL("cycles/mm")}})
        if (sampling.usualUnits().contains(unit.key))
            units.push_back(unit);
    axes = static_cast<int>(std::ranges::find(units, ownUnitOf(image),
                                              [](const Choice& one) { return QString(one.key); }) -
                            units.begin());
}

SpectrumStyle DisplaySettings::style() const {
    SpectrumStyle shown{value, parseWindow(displayWindows[window].key),
                        spectrumColours()[colours].key};
    if (!automatic)
        shown.decibels = {std::min(darkest, brightest - 1), brightest};
    return shown;
}

void DisplaySettings::visitFields(FieldVisitor& visitor) {
    static constexpr Choice values[] = {
        {"magnitude"}, {"power"}, {"phase"}, {"real"}, {"imaginary"}};
    visitor.visit({"value"}, value, values);
    visitor.visit({"colours", PHASOR_LABEL("Colours"), PHASOR_LABEL("The spectrum's colour map")},
                  colours, spectrumColours());
    visitor.visit({"window", PHASOR_LABEL("Window"),
                   PHASOR_LABEL("Fades the image's edges, whose streaks would hide peaks. It never "
                                "affects filtering")},
                  window, displayWindows);
    visitor.visit({"axes", units.size() > 1 ? PHASOR_LABEL("Axes") : nullptr,
                   PHASOR_LABEL("The unit of the spectrum's axes")},
                  axes, units);
    visitor.visit({nullptr, PHASOR_LABEL("Automatic contrast"),
                   PHASOR_LABEL("Spread the colours from the noise floor to the highest peak")},
                  automatic);
    const std::pair before(darkest, brightest);
    visitor.visit({automatic ? nullptr : "brightest", PHASOR_LABEL("Brightest"),
                   PHASOR_LABEL("Higher levels all get the last colour"), -360, 360, "dB"},
                  brightest);
    visitor.visit({automatic ? nullptr : "darkest", PHASOR_LABEL("Darkest"),
                   PHASOR_LABEL("Lower levels all get the first colour"), -360, 360, "dB"},
                  darkest);
    automatic &= before == std::pair(darkest, brightest);
}

} // namespace phasor
