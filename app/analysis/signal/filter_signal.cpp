#include "app/analysis/signal/filter_signal.h"

#include "app/analysis/signal/auto_cutoff.h"
#include "app/analysis/signal/denoise_signal.h"
#include "app/analysis/signal/erase.h"
#include "app/analysis/signal/linear_filter.h"
#include "app/analysis/signal/spectrum.h"
#include "app/io/limits.h"
#include "gpu/device.h"

namespace phasor {
namespace {

/// The part of a recipe that works on the short-time spectrum.
Recipe editsOf(const Recipe& recipe) {
    Recipe edits;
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

} // namespace

struct SignalFilter::Stages {
    std::optional<CutoffPicker> picker;
    std::vector<Filter> pickerFilters;
    std::optional<NoiseModel> noise;
    SignalSettings noiseSettings;

    // What `edited` and `resident` were made with.
    Recipe edits;
    Border border = Border::Auto;
    gpu::Engine engine = gpu::Engine::Auto;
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

std::vector<Filter> SignalFilter::withCutoffs(std::vector<Filter> filters, Job& job) {
    const std::vector<Filter> given = filters;
    for (Filter& filter : filters) {
        auto* band = std::get_if<Band>(&filter.shape);
        if (band == nullptr || !band->automatic || !filter.enabled)
            continue;
        if (!m_stages->picker || m_stages->pickerFilters != given) {
            m_stages->picker.emplace(m_signal, SignalGain(given, m_signal), job);
            m_stages->pickerFilters = given;
        }
        band->automatic = false;
        band->high = Sampling::of(m_signal).express(m_stages->picker->cutoff(band->rolloff));
    }
    return filters;
}

Signal SignalFilter::edited(const Recipe& edits, Job& job) {
    checkFreeMemory(floatBytes(m_signal));
    Signal signal = m_signal;
    if (edits.denoise.enabled) {
        Stages& stages = *m_stages;
        if (!stages.noise || stages.noiseSettings != edits.signal) {
            stages.noise = modelNoise(m_signal, edits.signal, job);
            stages.noiseSettings = edits.signal;
        }
        denoiseSignal(signal, *stages.noise, edits.denoise.strength, job);
    }
    for (const Filter& filter : edits.filters)
        eraseRectangle(signal, filter, job);
    return signal;
}

Signal SignalFilter::apply(const Recipe& recipe, Job& job) {
    if (m_signal.length() == 0)
        return m_signal;
    const std::vector<Filter> filters = withCutoffs(recipe.filters, job);
    warnBeyondNyquist(filters, m_signal, job);
    const SignalGain gain(filters, m_signal);
    const Recipe edits = editsOf(recipe);

    if (isLong(m_signal)) {
        const std::size_t steps = edits.denoise.enabled && !gain.empty() ? 2 : 1;
        Job editing = stepOf(job, 0, steps);
        Job masking = stepOf(job, steps - 1, steps);
        Signal result = edited(edits, editing);
        if (!gain.empty())
            filterInBlocks(result, gain, recipe.border, masking);
        return result;
    }

    Stages& stages = *m_stages;
    const bool sameInput = stages.edits == edits && stages.engine == job.device.engine();
    if (!sameInput)
        stages.edited.reset();
    if (!sameInput || stages.border != recipe.border)
        stages.resident.reset();
    stages.edits = edits;
    stages.border = recipe.border;
    stages.engine = job.device.engine();

    if (!stages.edited && !edits.changesNothing())
        stages.edited = edited(edits, job);
    const Signal& input = stages.edited ? *stages.edited : m_signal;
    if (gain.empty())
        return input;
    if (!stages.resident)
        stages.resident.emplace(input, recipe.border, job);
    return stages.resident->filtered(gain, job);
}

Signal filterSignal(const Recipe& recipe, const Signal& signal, Job& job) {
    return SignalFilter(signal).apply(recipe, job);
}

} // namespace phasor
