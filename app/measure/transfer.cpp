#include "app/measure/transfer.h"

#include "app/data/lookup.h"
#include "app/data/numbers.h"
#include "app/measure/machines/modes.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/signal_axes.h"
#include "app/measure/signal/spectrum_report.h"

#include <bit>
#include <numbers>

namespace phasor {

struct Transfer::Offer {
    QStringList names;
    std::vector<QByteArray> labels;
    std::vector<Choice> choices{{"", PHASOR_LABEL("Automatic")}};
};

namespace {

struct Analysed {
    Response response;
    std::vector<Mode> modes;
    std::size_t modeLength = 0; ///< of the transform whose bins the modes are in
    QString excitation;
};

Analysed fromBlows(const Trace& input, const Trace& output, const std::vector<Stretch>& blows,
                   Stretch stretch, std::size_t segment, Job& job) {
    // A ring that is cut short keeps its poles, so long as no zeros follow it.
    const std::size_t length = std::min(segment > 0 ? segment : stretch.size(),
                                        std::ranges::min(blows, {}, &Stretch::size).size());
    Analysed result{responseToBlows(input, output, blows, length, job),
                    {},
                    length,
                    blows.size() == 1 ? Text::tr("1 blow") : Text::tr("%1 blows", blows.size())};
    result.modes = findModes(result.response, job);
    if (blows.size() == 1 && segment == 0)
        result.response = responseToBlows(input, output, blows, stretch.size(), job);
    return result;
}

/// Longer segments blunt the modes less, and shorter ones give more to average.
Analysed fromNoise(const Trace& input, const Trace& output, Stretch stretch, std::size_t segment,
                   Job& job) {
    constexpr double resolved = 8; // bins across a mode
    const auto analysed = [&](std::size_t length) {
        Analysed result{responseToNoise(input, output, stretch, length, job), {}, length};
        result.modes = findModes(result.response, job);
        result.excitation = Text::tr("%1 Hann segments", result.response.frames);
        return result;
    };
    const auto narrowestOf = [&](const Analysed& one) {
        return one.modes.empty() ? resolved : std::ranges::min(one.modes, {}, &Mode::width).width();
    };
    Analysed best = analysed(
        segment > 0 ? segment : std::bit_floor(std::min<std::size_t>(stretch.size() / 4, 1 << 18)));
    const std::size_t shortest =
        segment > 0 ? segment : std::clamp<std::size_t>(stretch.size() / 64, 256, 1 << 13);
    while (best.modeLength / 2 >= shortest) {
        Analysed next = analysed(best.modeLength / 2);
        if (next.modes.size() < best.modes.size() ||
            (next.modes.size() == best.modes.size() && narrowestOf(next) < resolved))
            break;
        best = std::move(next);
    }
    // One untapered transform of it all is noisier, but blunts nothing, and is exact for a sweep.
    const double narrowest = narrowestOf(best);
    bool isSharpened = false;
    if (segment == 0 && stretch.size() <= 1 << 22) {
        Response whole = responseOfWhole(input, output, stretch, job);
        for (std::size_t k = 0; k < whole.coherence.size(); ++k)
            whole.coherence[k] = best.response.coherence[k * best.response.length / whole.length];
        std::vector<Mode> modes = findModes(whole, job);
        isSharpened = modes.size() > best.modes.size() ||
                      (modes.size() == best.modes.size() && narrowest < resolved);
        if (isSharpened)
            std::tie(best.modes, best.modeLength) = std::pair(std::move(modes), stretch.size());
    }
    if (narrowest < resolved / 2 && !isSharpened)
        job.warn("a mode is too sharp for segments of %1 samples, so its damping reads high",
                 best.modeLength);
    if (best.response.frames == 1)
        job.warn("the coherence of one segment is always 1, and says nothing");
    return best;
}

/// Their kurtosis; 0 where there are none.
double briefnessOfBlows(const Trace& trace, Stretch stretch) {
    if (findBlows(trace, stretch).empty())
        return 0;
    double cubes = 0;
    double fourths = 0;
    const double mean = meanOver(trace, stretch);
    for (std::size_t i = stretch.begin; i < stretch.end; ++i) {
        cubes += std::pow(trace.at(i) - mean, 3);
        fourths += std::pow(trace.at(i) - mean, 4);
    }
    const double variance = varianceOver(trace, stretch);
    // A hammer pushes one way, and a resonance that a sweep passes swings both.
    const bool isOneWay =
        cubes * cubes > 0.1 * fourths * variance * static_cast<double>(stretch.size());
    return isOneWay ? fourths / (variance * variance) : 0;
}

QString ratioUnit(const QString& of, const QString& over) {
    if (of == over)
        return {};
    if (over.isEmpty())
        return of;
    const auto enclosed = [](const QString& unit) -> QString {
        return unit.contains('/') ? '(' + unit + ')' : unit;
    };
    return (of.isEmpty() ? "1" : enclosed(of)) + '/' + enclosed(over);
}

/// In degrees. A phase that lies on the edge of its range would leap from end to end.
double phaseMiddle(const Response& response) {
    const auto onEdge = [&](std::complex<double> edge) {
        double share = 0;
        for (std::size_t k = 0; k < response.gains.size(); ++k)
            share += std::abs(std::arg(response.gains[k] / edge)) < 0.2 ? response.coherence[k] : 0;
        return share;
    };
    return onEdge(-1) > 2 * onEdge({0, 1}) ? -90 : 0;
}

Figure responseFigure(const Analysed& analysed, const SignalAxes& axes, const QString& unit) {
    const Response& response = analysed.response;
    const double step = axes.rate / static_cast<double>(response.length);
    const auto curveOf = [&](const auto& value) {
        FigureCurve curve{.xStart = step, .xStep = step};
        for (std::size_t k = 1; k < response.gains.size(); ++k)
            curve.y.push_back(value(k));
        return std::vector{curve};
    };
    Figure figure{.title = Text::tr("Frequency response"),
                  .x = {Text::tr("Frequency"), axes.frequencyUnit},
                  .y = {Text::tr("Magnitude"), unit, true},
                  .curves = curveOf([&](std::size_t k) { return std::abs(response.gains[k]); }),
                  .size = {900, 700}};
    const double middle = phaseMiddle(response);
    figure.below = {{.y = {Text::tr("Phase"), "°", false, middle - 200, middle + 200},
                     .curves = curveOf([&](std::size_t k) {
                         return middle +
                                std::remainder(
                                    std::arg(response.gains[k]) * 180 / std::numbers::pi - middle,
                                    360);
                     })},
                    {.y = {Text::tr("Coherence"), {}, false, 0, 1.05},
                     .curves = curveOf([&](std::size_t k) { return response.coherence[k]; })}};
    for (const Mode& mode : analysed.modes) {
        const double frequency = mode.bin() * axes.rate / static_cast<double>(analysed.modeLength);
        const std::size_t bin =
            std::min<std::size_t>(std::lround(frequency / step), response.gains.size() - 1);
        figure.markers.push_back(
            {frequency, std::abs(response.gains[bin]), axes.shortFrequencyText(frequency, 4)});
    }
    return figure;
}

Table modeTable(const Analysed& analysed, const Signal& signal) {
    std::vector<double> frequencies;
    std::vector<double> dampings;
    std::vector<double> qualities;
    for (const Mode& mode : analysed.modes) {
        frequencies.push_back(mode.bin() * rateOf(signal) /
                              static_cast<double>(analysed.modeLength));
        dampings.push_back(mode.damping());
        qualities.push_back(toDigits(0.5 / mode.damping(), 3));
    }
    return {
        .columns = {TableColumn::of(nameWithUnit("mode", nativeFrequencyUnit(signal)), frequencies)
                        .keyed("frequency"),
                    TableColumn::of("damping ratio", dampings).keyed("damping"),
                    TableColumn::of("Q", qualities)},
        .rows = frequencies.size()};
}

} // namespace

void Transfer::offerChannelsOf(const Signal& signal) {
    const auto made = std::make_shared<Offer>();
    for (const Channel& channel : signal.channels)
        made->labels.push_back(made->names.emplace_back(channel.name).toUtf8());
    for (const QByteArray& label : made->labels)
        made->choices.push_back({label.constData(), label.constData()});
    if (!offer || offer->names != made->names)
        offer = made;
}

void Transfer::visitFields(FieldVisitor& visitor) {
    const auto visitChannel = [&](const char* key, const char* label, const char* tip,
                                  QString& channel) {
        visitor.visit({.key = key, .tip = tip, .option = key}, channel);
        if (!offer)
            return;
        const int was = channel.isEmpty()
                            ? 0
                            : static_cast<int>(lookUpName(offer->names, channel).value_or(-1) + 1);
        if (const int index = visitor.visited({nullptr, label, tip}, was, offer->choices);
            index != was)
            channel = offer->names.value(index - 1);
    };
    visitChannel(
        "input", PHASOR_LABEL("Input"),
        PHASOR_LABEL(
            "The channel of the force or the drive; by default the one with blows, or the first"),
        input);
    visitChannel("output", PHASOR_LABEL("Output"),
                 PHASOR_LABEL("The channel that answers it; by default the first other one"),
                 output);
    visitor.visit(
        {.key = "segment",
         .label = PHASOR_LABEL("Segment"),
         .tip = PHASOR_LABEL(
             "The samples in each transform; 0 suits them to the blows, or to the sharpest mode"),
         .min = 0,
         .suffix = "samples",
         .option = "segment"},
        segment);
}

Report Transfer::measure(const Subject& subject, Job& job) const {
    constexpr std::size_t fewestSamples = 64;
    const Signal& signal = subject.signal();
    const Stretch stretch = subject.stretch.within(signal.length());
    if (!suits(signal, 0))
        throw Error("a frequency response needs two real channels, the input and the output");
    if (stretch.size() < fewestSamples ||
        (segment > 0 && (segment < 8 || segment > stretch.size())))
        throw Error("a frequency response needs at least %1 samples, and a segment of 8 up to the "
                    "%2 that there are",
                    fewestSamples, stretch.size());
    Subject all = subject;
    all.channels.clear();
    QStringList names;
    for (const Channel& channel : signal.channels)
        names << channel.name;
    const std::size_t none = signal.channels.size();
    std::size_t from =
        input.isEmpty() ? none : findByNameOrIndex(names, input, Text::tr("channel"));
    std::size_t to =
        output.isEmpty() ? none : findByNameOrIndex(names, output, Text::tr("channel"));
    // A response that dies quickly looks like blows too, but the force is the briefer.
    double briefest = 0;
    for (std::size_t c = 0; input.isEmpty() && c < none; ++c)
        if (const double own = c != to ? briefnessOfBlows(all.trace(c), stretch) : 0;
            own > briefest)
            std::tie(briefest, from) = std::pair(own, c);
    from = from != none ? from : to == 0 ? 1 : 0;
    to = to != none ? to : from == 0 ? 1 : 0;
    if (from == to)
        throw Error("the input and the output are both '%1'; choose two channels",
                    signal.channels[from].name);
    if (!(varianceOver(all.trace(from), stretch) > 0))
        throw Error("the input, '%1', never changes", signal.channels[from].name);

    const std::vector<Stretch> blows =
        joinedWhileRinging(findBlows(all.trace(from), stretch), all.trace(to));
    if (signal.channels.size() > 2 && (input.isEmpty() || output.isEmpty()))
        job.warn("'%1' was taken as the input and '%2' as the output", signal.channels[from].name,
                 signal.channels[to].name);
    const auto analysed = std::make_shared<const Analysed>(
        blows.empty() || blows.back().size() < fewestSamples
            ? fromNoise(all.trace(from), all.trace(to), stretch, segment, job)
            : fromBlows(all.trace(from), all.trace(to), blows, stretch, segment, job));
    const QString unit = ratioUnit(valueUnit(signal, to), valueUnit(signal, from));
    const QString about = Text::tr("%1 over %2, from %3", signal.channels[to].name,
                                   signal.channels[from].name, analysed->excitation);

    Report report{.findings = modeTable(*analysed, signal), .settings = originOf(subject)};
    report.settings.emplace_back("response", about);
    report.table = [analysed, unit, rate = rateOf(signal),
                    frequencyUnit = nativeFrequencyUnit(signal)] {
        const Response& own = analysed->response;
        return Table{
            .columns = {{nameWithUnit("frequency", frequencyUnit),
                         [&own, rate](std::size_t k) {
                             return static_cast<double>(k) * rate / static_cast<double>(own.length);
                         }},
                        {nameWithUnit("magnitude", unit),
                         [&own](std::size_t k) { return std::abs(own.gains[k]); }, true},
                        {"phase (rad)", [&own](std::size_t k) { return std::arg(own.gains[k]); },
                         true},
                        {"coherence", [&own](std::size_t k) { return own.coherence[k]; }, true}},
            .rows = own.gains.size()};
    };
    report.figure = [analysed, unit, about, axes = SignalAxes(signal)] {
        Figure figure = responseFigure(*analysed, axes, unit);
        figure.subtitle = about;
        return figure;
    };
    return report;
}

} // namespace phasor
