#include "app/document/examples.h"

#include "app/formats/read.h"

#include <QResource>

namespace phasor {

Data Example::makeData() const {
    Progress progress;
    return readSourceFromBytes(QResource(":/phasor/examples/" + file).uncompressedData(), {},
                               progress)
        .data;
}

std::vector<Example> examples() {
    const auto notch = [](double fx, double fy) {
        return Step{ImageNotch{{fx, "/px"}, {fy, "/px"}, {8, "bins"}, 0.6}};
    };
    return {{"picture.png",
             Text::tr("Lake at dusk"),
             Text::tr("A picture under a woven pattern"),
             Text::tr("Each bright spot in the spectrum is one set of stripes. Untick a notch, or "
                      "drag it off its spot, and those stripes come back."),
             {.steps = {notch(0.0712, 0.0437), notch(-0.1043, 0.1318), notch(0.2115, -0.0362)}}},
            {"signal.csv",
             Text::tr("Heartbeat"),
             Text::tr("A signal under mains hum and noise"),
             Text::tr("The spike at 50 Hz in the spectrum is the hum, and the flat floor is noise. "
                      "Drag the low-pass edge to let more or less of it through."),
             {.steps = {{Band{.high = {40, "Hz"}}}, {Notch{{50, "Hz"}, {2, "Hz"}}}}}},
            {"stroke.csv",
             Text::tr("Flower"),
             Text::tr("A drawing by a shaky hand"),
             Text::tr("The shake is the flat floor of the spectrum, and the drawing is the peak in "
                      "its middle. Drag the cut-off, or draw a line of your own."),
             {.steps = {{Band{.high = {61, "px"}, .automatic = true}}},
              .strokes = {.keepCorners = true}}}};
}

} // namespace phasor
