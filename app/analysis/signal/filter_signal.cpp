#include "app/analysis/signal/filter_signal.h"

#include "app/analysis/signal/denoise_signal.h"
#include "app/analysis/signal/erase.h"
#include "app/analysis/signal/linear_filter.h"
#include "app/analysis/signal/pedestal.h"
#include "app/analysis/signal/spectrum.h"
#include "app/io/limits.h"
#include "gpu/device.h"

namespace phasor {
namespace {

/// The part of a recipe that works on the short-time spectrum.
Recipe editsOf(const Recipe& recipe) {
    Recipe edits{.border = recipe.border};
    if (recipe.denoise.enabled && recipe.denoise.strength > 0) {
        edits.denoise = recipe.denoise;
        edits.signal = recipe.signal;
    }
    for (const Filter& filter : recipe.filters)
        if (filter.enabled && filter.strength > 0 && std::holds_alternative<Erase>(filter.shape))
            edits.filters.push_back(filter);
    return edits;
}

void warnBeyondNyquist(const std::vector<Filter>& filters, const Signal& signal, Job& job) {
    const Sampling sampling = Sampling::of(signal);
    for (const Filter& filter : filters) {
        const auto* band = std::get_if<Band>(&filter.shape);
        const auto* notch = std::get_if<Notch>(&filter.shape);
        if (!filter.enabled || (band == nullptr && notch == nullptr))
            continue;
        const double frequency = notch != nullptr  ? std::abs(sampling.toNative(notch->frequency))
                                 : band->usesLow() ? BandGain(*band, sampling).low
                                                   : BandGain(*band, sampling).high;
        if (frequency > sampling.nyquist() * (1 + 1e-9))
            job.warn(Text::tr("'%1' lies above the highest frequency in the signal, %2")
                         .arg(filter.title(), displayText(sampling.express(sampling.nyquist()))));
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
    std::vector<Filter> pickerFilters;
    std::vector<NoiseModel> noise;
    SignalSettings noiseSettings;

    // What the rest was made with.
    Recipe edits;
    gpu::Engine engine = gpu::Engine::Auto;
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

AutomaticCutoff SignalFilter::cutoffOf(const Band& band, const std::vector<Filter>& filters,
                                       Job& job) {
    if (!m_stages->picker || m_stages->pickerFilters != filters) {
        m_stages->picker.emplace(m_signal, floors(job), SignalGain(filters, m_signal), job);
        m_stages->pickerFilters = filters;
    }
    return m_stages->picker->cutoff(band.rolloff);
}

std::vector<bool> SignalFilter::resolveCutoffs(std::vector<Filter>& filters, Job& job) {
    const std::vector<Filter> given = filters;
    std::vector<bool> spared(m_signal.channels.size());
    for (Filter& filter : filters) {
        auto* band = std::get_if<Band>(&filter.shape);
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

std::vector<Filter> SignalFilter::withCutoffs(std::vector<Filter> filters, Job& job) {
    resolveCutoffs(filters, job);
    return filters;
}

void SignalFilter::denoise(Signal& signal, const Recipe& edits, Job& job) {
    std::vector<NoiseModel>& noise = m_stages->noise;
    if (std::exchange(m_stages->noiseSettings, edits.signal) != edits.signal)
        noise.clear();
    for (std::size_t c = 0; c < signal.channels.size(); ++c) {
        if (c == noise.size())
            noise.push_back(edits.signal.noise.empty()
                                ? foundNoise(floors(job)[c], signal.isComplex() ? 2 : 1)
                                : learntNoise(edits.signal, m_signal, c, job));
        Job step = stepOf(job, c, signal.channels.size());
        denoiseChannel(signal.channels[c], noise[c], edits.denoise.strength, step);
    }
}

Signal SignalFilter::edited(const Recipe& edits, Job& job) {
    checkFreeMemory(floatBytes(m_signal));
    Signal signal = m_signal;
    for (std::size_t c = 0; c < signal.channels.size(); ++c)
        m_stages->pedestals[c].takeFrom(signal.channels[c]);
    if (edits.denoise.enabled)
        denoise(signal, edits, job);
    for (const Filter& filter : edits.filters)
        eraseRectangle(signal, filter, job);
    return signal;
}

Signal SignalFilter::masked(const SignalGain& gain, const Recipe& edits, Job& job) {
    if (isLong(m_signal)) {
        const std::size_t steps = edits.denoise.enabled && !gain.empty() ? 2 : 1;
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
    std::vector<Filter> filters = recipe.filters;
    const std::vector<bool> spared = resolveCutoffs(filters, job);
    warnBeyondNyquist(filters, m_signal, job);
    const SignalGain gain(filters, m_signal);
    const SignalGain fixedGain(recipe.filters, m_signal);
    const Recipe edits = editsOf(recipe);

    Stages& stages = *m_stages;
    if (stages.pedestals.empty() || stages.edits != edits || stages.engine != job.device.engine()) {
        stages.edited.reset();
        stages.resident.reset();
        stages.pedestals.clear();
        for (const Channel& channel : m_signal.channels)
            stages.pedestals.emplace_back(channel, edits.border == Border::Auto);
        stages.edits = edits;
        stages.engine = job.device.engine();
    }

    Signal result = masked(gain, edits, job);
    std::optional<Signal> withoutAutomatic;
    if (std::ranges::count(spared, true) > 0 && std::ranges::count(spared, false) > 0)
        withoutAutomatic = masked(fixedGain, edits, job);

    // An erased rectangle takes no level, but an inverted one takes all that lies outside it.
    double levelKept = 1;
    for (const Filter& filter : edits.filters)
        levelKept *= filter.finish(1);
    std::vector<bool> noiseless(spared.size());
    for (std::size_t c = 0; c < spared.size(); ++c) {
        const SignalGain& own = spared[c] ? fixedGain : gain;
        noiseless[c] = edits.denoise.enabled && stages.noise[c].floor.stretches.empty();
        if (spared[c] && withoutAutomatic)
            result.channels[c] = std::move(withoutAutomatic->channels[c]);
        if (own.empty() && edits.filters.empty() && (!edits.denoise.enabled || noiseless[c]))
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

Signal filterSignal(const Recipe& recipe, const Signal& signal, Job& job) {
    return SignalFilter(signal).apply(recipe, job);
}

} // namespace phasor
