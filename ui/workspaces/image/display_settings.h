#pragma once

#include "app/data/field_json.h"
#include "app/pipeline/image/live_frame.h"

#include <QJsonObject>

namespace phasor {

/// The colour maps, after a choice with no key that is called `usual`.
std::vector<Choice> colourChoices(const char* usual);

/// How a picture's spectrum is shown.
struct DisplaySettings {
    live::SpectrumValue value = live::SpectrumValue::Magnitude;
    int colours = 0; ///< 0 suits `value`; the others count the colour maps from 1
    int window = 0;
    int axes = 0;          ///< among `units`
    bool automatic = true; ///< the levels are those that were found
    int darkest = 0;       ///< dB
    int brightest = 0;
    std::vector<Choice> units;

    /// Lists the image's units of frequency, and picks one.
    void suit(const ImageInfo& image);
    QString axisUnit() const { return units.at(axes).key; }
    SpectrumStyle style() const;
    void visitFields(FieldVisitor& visitor);
};

} // namespace phasor
