#include "app/pipeline/signal/filter_signal.h"

#include "app/data/limits.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/spectrum.h"
#include "app/steps/denoise/noise.h"
#include "app/steps/mask/signal/erase.h"
#include "app/steps/mask/signal/linear_filter.h"
#include "gpu/device.h"

namespace phasor {
namespace {

/// The level, or the ramp, that a channel stands on where it dwarfs the rest, as in a counter's
/// readings. It goes round the filters in double precision, and leaves a float's digits to the
/// rest.
class Pedestal {
public:
    /// It is level unless `maySlope`.
    Pedestal(const Channel& channel, bool maySlope);

    bool exists() const { return m_line.level != 0 || m_line.slope != 0; }
    void takeFrom(Channel& channel) const;
    /// Puts `share` of it back.
    void addTo(Channel& channel, double share) const;

private:
    Baseline m_line;
};

Pedestal::Pedestal(const Channel& channel, bool maySlope) {
    constexpr double dwarfing = 64; // costs 6 of a float's 24 bits
    constexpr std::size_t mostProbes = 1 << 16;
    const std::size_t size = channel.samples.size();
    const std::size_t stride = (size / mostProbes) | 1;
    const std::size_t probes = (size + stride - 1) / stride;
    const auto value = [&](std::size_t i) { return channel.value(i * stride); };

    const Baseline line = fitTrend(probes, maySlope, value);
    double swing = 0;
    for (std::size_t i = 0; i < probes; ++i)
        swing = std::max(swing, std::abs(value(i) - line.at(i)));
    const double rise = line.at(probes - 1) - line.level;
    if (std::abs(rise) > dwarfing * swing)
        m_line = {line.level, line.slope / static_cast<double>(stride)};
    else if (channel.offset != 0 || std::abs(line.level + rise / 2) > dwarfing * swing)
        m_line = {line.level + rise / 2};
}

void Pedestal::takeFrom(Channel& channel) const {
    if (!exists())
        return;
    for (std::size_t i = 0; i < channel.samples.size(); ++i)
        channel.samples[i] = static_cast<float>(channel.value(i) - m_line.at(i));
    channel.offset = 0;
    channel.exact = std::vector<double>();
}

void Pedestal::addTo(Channel& channel, double share) const {
    channel.offset += share * m_line.level;
    if (share * m_line.slope == 0)
        return;
    channel.exact.resize(channel.samples.size());
    for (std::size_t i = 0; i < channel.samples.size(); ++i) {
        const double rest = channel.samples[i] + share * m_line.slope * static_cast<double>(i);
        channel.exact[i] = channel.offset + rest;
        channel.samples[i] = static_cast<float>(rest);
    }
}

/// The part of a recipe that works on the short-time spectrum.
Recipe editsOf(const Recipe& recipe) {
    Recipe edits{.border = recipe.border};
    for (const Step& filter : recipe.steps)
        if (filter.as<Erase>() != nullptr || filter.as<Denoise>() != nullptr)
            edits.steps.push_back(filter);
    return edits;
}

void warnBeyondNyquist(const std::vector<Step>& steps, const Signal& signal, Job& job) {
    const Sampling sampling = Sampling::of(signal);
    for (const Step& filter : steps) {
        const auto* band = filter.as<Band>();
        const auto* notch = filter.as<Notch>();
        if (!filter.enabled || (band == nullptr && notch == nullptr))
            continue;
        const double frequency = notch != nullptr  ? std::abs(sampling.toNative(notch->frequency))
                                 : band->usesLow() ? BandGain(*band, sampling).low
                                                   : BandGain(*band, sampling).high;
        if (frequency > sampling.nyquist() * (1 + 1e-9))
            job.warn("'%1' lies above the highest frequency in the signal, %2", filter.title(),
                     displayText(sampling.express(sampling.nyquist())));
    }
}

/// Says which channels an automatic tool left alone, if any.
void tellOfSpared(const QString& sentence, const std::vector<bool>& spared, const Signal& signal,
                  Job& job) {
    QStringList names;
    for (std::size_t c = 0; c < spared.size(); ++c)
        if (spared[c])
            names << '\'' + signal.channels[c].name + '\'';
    if (!names.isEmpty())
        job.warn(sentence.arg(names.size() == std::ssize(spared) ? Text::tr("the signal")
                                                                 : names.join(", ")));
}

} // namespace

struct SignalFilter::Stages {
    std::vector<NoiseFloor> floors;
    std::optional<CutoffPicker> picker;
    std::vector<Step> pickerFilters;
    std::vector<NoiseModel> noise;
    Denoise noiseSettings;

    // What the rest was made with.
    Recipe edits;
    double margin = 0;

    std::vector<Pedestal> pedestals;
    std::optional<Signal> edited;
    std::optional<ResidentSignal> resident;
};

SignalFilter::SignalFilter(const Signal& signal)
    : m_signal(signal), m_stages(std::make_unique<Stages>()) {}

SignalFilter::~SignalFilter() = default;

bool SignalFilter::isLong(const Signal& signal) {
    return signal.length() > std::size_t{1} << 21 ||
           signal.length() * signal.channels.size() > std::size_t{1} << 23;
}

const std::vector<NoiseFloor>& SignalFilter::floors(Job& job) {
    std::vector<NoiseFloor>& found = m_stages->floors;
    while (found.size() < m_signal.channels.size())
        found.push_back(findNoiseFloor(m_signal.channels[found.size()], job));
    return found;
}

AutomaticCutoff SignalFilter::cutoffOf(const Band& band, const std::vector<Step>& steps, Job& job) {
    if (!m_stages->picker || m_stages->pickerFilters != steps) {
        m_stages->picker.emplace(m_signal, floors(job), SignalGain(steps, m_signal), job);
        m_stages->pickerFilters = steps;
    }
    return m_stages->picker->cutoff(band.rolloff);
}

std::vector<bool> SignalFilter::resolveCutoffs(std::vector<Step>& steps, Job& job) {
    const std::vector<Step> given = steps;
    std::vector<bool> spared(m_signal.channels.size());
    for (Step& filter : steps) {
        auto* band = filter.as<Band>();
        if (band == nullptr || !band->automatic || !filter.enabled)
            continue;
        const AutomaticCutoff cutoff = cutoffOf(*band, given, job);
        filter.enabled = cutoff.frequency.has_value();
        band->automatic = !cutoff.frequency;
        band->high = Sampling::of(m_signal).express(cutoff.frequency.value_or(0));
        spared = cutoff.channels;
        spared.flip();
    }
    return spared;
}

std::optional<Frequency> SignalFilter::automaticCutoff(const Recipe& pass, Job& job) {
    for (const Step& step : pass.steps)
        if (const Band* band = step.as<Band>(); band != nullptr && band->automatic)
            if (const auto edge = cutoffOf(*band, pass.steps, job).frequency)
                return Sampling::of(m_signal).express(*edge);
    return std::nullopt;
}

void SignalFilter::denoise(Signal& signal, const Step& denoising, Job& job) {
    std::vector<NoiseModel>& noise = m_stages->noise;
    const auto& learnt = std::get<Denoise>(denoising.action);
    if (std::exchange(m_stages->noiseSettings, learnt) != learnt)
        noise.clear();
    for (std::size_t c = 0; c < signal.channels.size(); ++c) {
        if (c == noise.size())
            noise.push_back(learnt.noise.empty() ? foundNoise(floors(job)[c], m_signal, c, job)
                                                 : learntNoise(learnt, m_signal, c, job));
        Job step = stepOf(job, c, signal.channels.size());
        denoiseChannel(signal.channels[c], noise[c], denoising.strength, step);
    }
}

Signal SignalFilter::edited(const Recipe& edits, Job& job) {
    checkFreeMemory(floatBytes(m_signal));
    Signal signal = m_signal;
    for (std::size_t c = 0; c < signal.channels.size(); ++c)
        m_stages->pedestals[c].takeFrom(signal.channels[c]);
    for (const Step& edit : edits.steps)
        if (edit.as<Denoise>() != nullptr)
            denoise(signal, edit, job);
        else
            eraseRectangle(signal, edit, job);
    return signal;
}

Signal SignalFilter::masked(const SignalGain& gain, const Recipe& edits, Job& job) {
    if (isLong(m_signal)) {
        const std::size_t steps = edits.first<Denoise>() != nullptr && !gain.empty() ? 2 : 1;
        Job editing = stepOf(job, 0, steps);
        Job masking = stepOf(job, steps - 1, steps);
        Signal result = edited(edits, editing);
        if (!gain.empty())
            filterInBlocks(result, gain, edits.border, masking);
        return result;
    }

    Stages& stages = *m_stages;
    if (!stages.edited &&
        (!edits.changesNothing() || std::ranges::any_of(stages.pedestals, &Pedestal::exists)))
        stages.edited = edited(edits, job);
    const Signal& input = stages.edited ? *stages.edited : m_signal;
    if (gain.empty())
        return input;
    if (const double margin = ResidentSignal::marginFor(input, gain);
        std::exchange(stages.margin, margin) != margin || !stages.resident)
        stages.resident.emplace(input, edits.border, margin, job);
    return stages.resident->filtered(gain, job);
}

Signal SignalFilter::apply(const Recipe& recipe, Job& job) {
    if (m_signal.length() == 0)
        return m_signal;
    std::vector<Step> steps = recipe.steps;
    const std::vector<bool> spared = resolveCutoffs(steps, job);
    warnBeyondNyquist(steps, m_signal, job);
    const SignalGain gain(steps, m_signal);
    const SignalGain fixedGain(recipe.steps, m_signal);
    const Recipe edits = editsOf(recipe);

    Stages& stages = *m_stages;
    if (stages.pedestals.empty() || stages.edits != edits) {
        stages.edited.reset();
        stages.resident.reset();
        stages.pedestals.clear();
        for (const Channel& channel : m_signal.channels)
            stages.pedestals.emplace_back(channel, edits.border == Border::Auto);
        stages.edits = edits;
    }

    Signal result = masked(gain, edits, job);
    std::optional<Signal> withoutAutomatic;
    if (std::ranges::count(spared, true) > 0 && std::ranges::count(spared, false) > 0)
        withoutAutomatic = masked(fixedGain, edits, job);

    // An erased rectangle takes no level, but an inverted one takes all that lies outside it.
    double levelKept = 1;
    for (const Step& filter : edits.steps)
        levelKept *= filter.finish(1);
    const bool denoises = edits.first<Denoise>() != nullptr;
    std::vector<bool> noiseless(spared.size());
    for (std::size_t c = 0; c < spared.size(); ++c) {
        const SignalGain& own = spared[c] ? fixedGain : gain;
        noiseless[c] = denoises && !stages.noise[c].exists();
        if (spared[c] && withoutAutomatic)
            result.channels[c] = std::move(withoutAutomatic->channels[c]);
        if (own.empty() && edits.first<Erase>() == nullptr && (!denoises || noiseless[c]))
            result.channels[c] = m_signal.channels[c];
        else
            stages.pedestals[c].addTo(result.channels[c], levelKept * own(0));
    }
    tellOfSpared(Text::tr("the automatic low-pass left %1 alone, as no cut-off would take more "
                          "noise than signal"),
                 spared, m_signal, job);
    tellOfSpared(Text::tr("Denoise left %1 alone, as it found no noise that can be told from the "
                          "rest"),
                 noiseless, m_signal, job);
    return result;
}

} // namespace phasor
