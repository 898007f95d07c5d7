#include "ui/workspaces/signal/analyser_settings.h"
#include "app/data/field_json.h"
#include "app/measure/uneven/observations.h"

#include <QJsonArray>

#include <bit>

namespace phasor {
namespace {

constexpr Choice shownNames[] = {{"both"}, {"original"}, {"result"}, {"removed"}};

template <class Enum>
void readNamed(const QJsonValue& value, std::span<const Choice> names, Enum& target) {
    for (std::size_t i = 0; i < names.size(); ++i)
        if (value.toString() == names[i].key)
            target = static_cast<Enum>(i);
}

std::size_t countIn(const QJsonValue& value) {
    return static_cast<std::size_t>(std::max<qint64>(value.toInteger(), 0));
}

std::optional<double> numberIn(const QJsonValue& value) {
    return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
}

template <class T>
QJsonValue valueOrNull(const std::optional<T>& value) {
    return value ? QJsonValue(*value) : QJsonValue();
}

} // namespace

AnalyserSettings AnalyserSettings::usualFor(const Signal& signal) {
    constexpr std::size_t firstInView = 6;
    AnalyserSettings settings{.twoSided = signal.isComplex()};
    for (std::size_t c = 0; c < std::min(signal.channels.size(), firstInView); ++c)
        settings.visible.insert(c);
    // What stands above the noise of few readings shows best on a linear scale.
    if (const Channel& first = signal.channels.front();
        isUneven(first) && first.samples.size() < 1 << 16)
        if (const auto seen = Observations::of(Trace(first), {}); seen && !seen->coverSpan())
            settings.options.scale = SpectrumScale::Amplitude;
    // A channel that never changes has nothing to measure.
    for (const std::size_t c : settings.visible) {
        const std::vector<float>& samples = signal.channels[c].samples;
        if (samples.size() > 1 << 20 ||
            std::ranges::adjacent_find(samples, std::not_equal_to()) != samples.end()) {
            settings.channel = c;
            break;
        }
    }
    return settings;
}

SpectrumOptions AnalyserSettings::optionsFor(std::size_t samples) const {
    SpectrumOptions used = options;
    if (showsPhase() || automaticSegment || used.segment >= samples)
        used.segment = 0;
    used.maxHold &= !showsPhase();
    if (!used.envelope)
        used.envelopeBand.reset();
    return used;
}

void AnalyserSettings::fitTo(const Signal& signal) {
    std::erase_if(visible, [&](std::size_t c) { return c >= signal.channels.size(); });
    if (visible.empty())
        visible.insert(std::min(channel, signal.channels.size() - 1));
    if (!visible.contains(channel))
        channel = *visible.begin();
    if (selection)
        selection = selection->within(signal.length());
    if (selection && (selection->size() < fewestSelected || selection->size() == signal.length()))
        selection.reset();
    const Sampling sampling = Sampling::of(signal);
    if (options.shaftSpeed && !sampling.understands(options.shaftSpeed->unit))
        options.shaftSpeed.reset();
    options.padding = std::clamp(options.padding, 1, mostPadding);
    options.overlap = std::clamp(options.overlap, 0.0, 0.95);
    if (frameLength != 0)
        frameLength = std::bit_floor(std::clamp<std::size_t>(frameLength, 16, 32768));
}

QJsonObject AnalyserSettings::toJson() const {
    const auto count = [](std::size_t value) { return static_cast<qint64>(value); };
    QJsonArray channels;
    for (const std::size_t c : visible)
        channels.append(count(c));
    SpectrumOptions method = options;
    return {{"method", fieldsToJson([&](FieldVisitor& visitor) { method.visitMethod(visitor); })},
            {"colours",
             colourRange ? QJsonArray{colourRange->first, colourRange->second} : QJsonArray()},
            {"shown", shownNames[static_cast<int>(shown)].key},
            {"visible", channels},
            {"channel", count(channel)},
            {"selection",
             selection ? QJsonArray{count(selection->begin), count(selection->end)} : QJsonArray()},
            {"window", options.automaticWindow ? "auto" : options.window.name()},
            {"detrend", detrends[static_cast<int>(options.detrend)].key},
            {"scale", spectrumScales[static_cast<int>(options.scale)].key},
            {"phase", showsPhase()},
            {"segment", automaticSegment ? QJsonValue() : count(options.segment)},
            {"overlap", options.overlap},
            {"padding", options.padding},
            {"two_sided", twoSided},
            {"log_frequency", valueOrNull(logFrequency)},
            {"log_level", logLevel},
            {"harmonics", harmonics},
            {"peak", valueOrNull(chosenPeak)},
            {"cursors", QJsonArray{valueOrNull(cursors[0]), valueOrNull(cursors[1])}},
            {"frame", count(frameLength)},
            {"log_spectrogram", logSpectrogram}};
}

void AnalyserSettings::read(const QJsonObject& json) {
    readNamed(json["shown"], shownNames, shown);
    if (json["visible"].isArray())
        visible.clear();
    for (const auto entry : json["visible"].toArray())
        visible.insert(countIn(entry));
    channel = countIn(json["channel"]);
    selection = Stretch{countIn(json["selection"][0]), countIn(json["selection"][1])};
    try {
        options.window = parseWindow(json["window"].toString());
        options.automaticWindow = false;
    } catch (const UsageError&) {
        options.window = {};
        options.automaticWindow = true;
    }
    readNamed(json["detrend"], detrends, options.detrend);
    readNamed(json["scale"], spectrumScales, options.scale);
    options.part = json["phase"].toBool() ? SpectrumPart::Phase : SpectrumPart::Magnitude;
    automaticSegment = !json["segment"].isDouble();
    options.segment = countIn(json["segment"]);
    options.overlap = json["overlap"].toDouble(options.overlap);
    options.padding = json["padding"].toInt(options.padding);
    twoSided = json["two_sided"].toBool(twoSided);
    if (json["log_frequency"].isBool())
        logFrequency = json["log_frequency"].toBool();
    logLevel = json["log_level"].toBool();
    harmonics = json["harmonics"].toBool();
    chosenPeak = numberIn(json["peak"]);
    cursors = {numberIn(json["cursors"][0]), numberIn(json["cursors"][1])};
    frameLength = countIn(json["frame"]);
    logSpectrogram = json["log_spectrogram"].toBool();
    if (const std::pair range{json["colours"][0].toDouble(), json["colours"][1].toDouble()};
        range.first < range.second)
        colourRange = range;
    try {
        fieldsFromJson(json["method"].toObject(), "method",
                       [this](FieldVisitor& visitor) { options.visitMethod(visitor); });
    } catch (const Error&) { // What was read before the fault stays.
    }
}

} // namespace phasor
