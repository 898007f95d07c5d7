#include "app/steps/mask/band.h"

namespace phasor {
namespace {

constexpr int highestOrder = 64;

constexpr Choice bandTypes[] = {{"lowpass", PHASOR_LABEL("Low-pass")},
                                {"highpass", PHASOR_LABEL("High-pass")},
                                {"bandpass", PHASOR_LABEL("Band-pass")},
                                {"bandstop", PHASOR_LABEL("Band-stop")}};

constexpr Choice rolloffCurves[] = {{"ideal", PHASOR_LABEL("Ideal (sharp)")},
                                    {"gaussian", PHASOR_LABEL("Gaussian (soft)")},
                                    {"butterworth", PHASOR_LABEL("Butterworth")}};

} // namespace

double Rolloff::lowPassGain(double frequency, double cutoff) const {
    if (frequency == 0)
        return 1;
    const double ratio = std::abs(frequency) / cutoff;
    // The slack keeps a bin that lies exactly on the cut-off, whatever the rounding.
    if (curve == Curve::Ideal)
        return ratio <= 1 + 1e-9 ? 1 : 0;
    if (curve == Curve::Gaussian)
        return std::exp2(-ratio * ratio);
    double power = 1;
    double square = ratio * ratio;
    for (int exponent = order; exponent > 0; exponent /= 2, square *= square)
        if (exponent % 2 != 0)
            power *= square;
    return 1 / (1 + power);
}

Rolloff parseRolloff(const QString& text) {
    if (text == "ideal")
        return {.curve = Rolloff::Curve::Ideal};
    if (text == "gaussian")
        return {.curve = Rolloff::Curve::Gaussian};
    if (text == "butterworth")
        return {};
    const int order = text.section(':', 1).toInt();
    if (text.startsWith("butterworth:") && order >= 1 && order <= highestOrder)
        return {.order = order};
    throw UsageError(
        "'%1' is not a roll-off. Use ideal, gaussian or butterworth:N, with N from 1 to %2", text,
        highestOrder);
}

QString Band::title() const {
    const QString name = Text::tr(bandTypes[static_cast<int>(type)].label);
    if (type == Type::LowPass)
        return name + ' ' + (automatic ? Text::tr("(automatic)") : displayText(high));
    if (type == Type::HighPass)
        return name + ' ' + displayText(low);
    return name + ' ' + displayText(low, high);
}

void Band::visitFields(FieldVisitor& visitor) {
    visitor.visit({"type"}, type, bandTypes);
    if (type == Type::LowPass)
        visitor.visit({"automatic", PHASOR_LABEL("Automatic cut-off"),
                       PHASOR_LABEL("Cut off where the spectrum sinks into the noise")},
                      automatic);
    const bool twoEdges = hasTwoEdges();
    // Whether two edges may be negative depends on the data.
    const double least = twoEdges ? Field().min : 0;
    if (usesLow())
        visitor.visit({"low", twoEdges ? PHASOR_LABEL("From") : PHASOR_LABEL("Cut-off"),
                       PHASOR_LABEL("The frequency where half gets through"), least},
                      low);
    if (usesHigh() && !automatic)
        visitor.visit({"high", twoEdges ? PHASOR_LABEL("To") : PHASOR_LABEL("Cut-off"),
                       PHASOR_LABEL("The frequency where half gets through"), least},
                      high);
    static constexpr char fold[] = PHASOR_LABEL("Shape of the edge");
    visitor.visit({.key = "rolloff",
                   .label = PHASOR_LABEL("Roll-off"),
                   .tip = PHASOR_LABEL("A sharper edge separates better, but rings more"),
                   .fold = fold},
                  rolloff.curve, rolloffCurves);
    if (rolloff.curve == Rolloff::Curve::Butterworth)
        visitor.visit({"order", PHASOR_LABEL("Order"), PHASOR_LABEL("A higher order is sharper"), 1,
                       highestOrder, "", fold},
                      rolloff.order);
}

BandGain::BandGain(const Band& band, const Sampling& sampling)
    : type(band.type), rolloff(band.rolloff),
      signedEdges(band.hasTwoEdges() && sampling.isSigned()) {
    if (band.usesLow())
        low = sampling.toNative(band.low);
    if (band.usesHigh() && !band.automatic)
        high = sampling.toNative(band.high);
    if (band.hasTwoEdges() && low > high)
        std::swap(low, high);
}

double BandGain::operator()(double frequency) const {
    switch (type) {
    case Band::Type::LowPass:
        return rolloff.lowPassGain(frequency, high);
    case Band::Type::HighPass:
        return 1 - rolloff.lowPassGain(frequency, low);
    case Band::Type::BandPass:
        return passGain(frequency);
    case Band::Type::BandStop:
        break;
    }
    return 1 - passGain(frequency);
}

double BandGain::passGain(double frequency) const {
    // A band that takes in zero has no geometric centre, so it is a shifted low-pass.
    if (signedEdges && low * high <= 0)
        return rolloff.lowPassGain(2 * frequency - low - high, high - low);
    if (low == 0)
        return rolloff.lowPassGain(frequency, high);
    if (frequency == 0 || (signedEdges && frequency * low < 0))
        return 0;
    return rolloff.lowPassGain(frequency - low * high / frequency, high - low);
}

Band parseBand(Band::Type type, const QString& text) {
    Band band{type};
    if (type == Band::Type::LowPass && text == "auto") {
        band.automatic = true;
    } else if (type == Band::Type::LowPass) {
        band.high = positiveFrequency(text);
    } else if (type == Band::Type::HighPass) {
        band.low = positiveFrequency(text);
    } else {
        const QStringList edges = text.split(':');
        if (edges.size() != 2)
            throw UsageError("'%1' is not a band. Give both edges, as LO:HI", text);
        band.low = parseFrequency(edges[0]);
        band.high = parseFrequency(edges[1]);
        // In "1:2kHz" the bare edge could be 1 Hz or 1 kHz.
        if (band.low.unit.isEmpty() != band.high.unit.isEmpty() &&
            band.low.unit + band.high.unit != "Hz" && band.low.value * band.high.value != 0)
            throw UsageError("'%1' has a unit on one edge only. Give it on both", text);
        if (band.low.unit == band.high.unit && !isPeriod(band.low.unit) &&
            band.low.value >= band.high.value)
            throw UsageError("in '%1', LO must be below HI", text);
    }
    return band;
}

} // namespace phasor
