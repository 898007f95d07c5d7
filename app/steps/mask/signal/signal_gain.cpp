#include "app/steps/mask/signal/signal_gain.h"

#include "app/measure/signal/trace.h"

#include <numbers>

namespace phasor {
namespace {

/// In cycles of the frequency at which a Gaussian has fallen to one half.
constexpr double gaussianReach = 1.07;

double notchGain(double offset, double halfWidth) {
    const double ratio = offset / halfWidth;
    return std::abs(ratio) < 7 ? 1 - std::exp2(-ratio * ratio) : 1;
}

/// In cycles of the cut-off.
double edgeReach(const Rolloff& rolloff) {
    if (rolloff.curve == Rolloff::Curve::Ideal)
        return std::numeric_limits<double>::infinity();
    if (rolloff.curve == Rolloff::Curve::Gaussian)
        return gaussianReach;
    // The pole nearest the frequency axis decays slowest; 16 time constants make 1e-7.
    return 16 / (2 * std::numbers::pi * std::sin(std::numbers::pi / (2 * rolloff.order)));
}

/// In units of time.
double bandReach(const BandGain& band) {
    const double cycles = edgeReach(band.rolloff);
    if (band.type == Band::Type::LowPass || band.type == Band::Type::HighPass)
        return cycles / std::max(band.low, band.high);
    const double width = band.high - band.low;
    if (band.low * band.high <= 0)
        return 2 * cycles / width;
    // The edge nearer to zero is the sharper. In a wide Gaussian band it is no Gaussian either,
    // and its response dies away more slowly.
    const auto [inner, outer] = std::minmax({std::abs(band.low), std::abs(band.high)});
    const double tail = band.rolloff.curve == Rolloff::Curve::Gaussian ? 14 / inner : 0;
    return std::max(tail, cycles * (outer + inner) / (inner * width));
}

} // namespace

double SignalGain::Notches::operator()(double frequency) const {
    if (count == 1)
        return notchGain((signedFrequency ? frequency : std::abs(frequency)) - spacing, halfWidth);
    frequency = std::abs(frequency);
    // Past 16 neighbours to either side, the notches have merged and the gain is nil anyway.
    const double span = std::min(7 * halfWidth / spacing, 16.0);
    const double position = frequency / spacing;
    const double first = std::max(1.0, std::ceil(position - span));
    const double notches = std::min(count, std::floor(position + span)) - first + 1;
    double gain = 1;
    for (int i = 0; i < notches; ++i)
        gain *= notchGain(frequency - (first + i) * spacing, halfWidth);
    return gain;
}

SignalGain::SignalGain(const std::vector<Step>& steps, const Signal& signal)
    : m_rate(rateOf(signal)) {
    const Sampling sampling = Sampling::of(signal);
    const auto halfOf = [&](const Frequency& width) {
        return std::max(std::abs(sampling.toNative(width)) / 2, 1e-30 * m_rate);
    };
    for (const Step& step : steps) {
        if (!step.enabled || step.strength <= 0)
            continue;
        if (const auto* band = step.as<Band>()) {
            if (!band->automatic)
                m_terms.push_back({step, BandGain(*band, sampling)});
        } else if (const auto* notch = step.as<Notch>()) {
            const double centre = sampling.toNative(notch->frequency);
            m_terms.push_back({step, Notches{signal.isComplex() ? centre : std::abs(centre), 1,
                                             halfOf(notch->width), signal.isComplex()}});
        } else if (const auto* comb = step.as<Comb>()) {
            const double spacing =
                std::max(std::abs(sampling.toNative(comb->frequency)), 1e-30 * m_rate);
            const double count = comb->harmonics > 0
                                     ? comb->harmonics
                                     : std::max(1.0, std::floor(m_rate / 2 / spacing + 1e-9));
            m_terms.push_back({step, Notches{spacing, count, halfOf(comb->width)}});
        }
    }
}

double SignalGain::operator()(double frequency) const {
    double gain = 1;
    for (const Term& term : m_terms)
        gain *= term.step.finish(
            std::visit([&](const auto& shape) { return shape(frequency); }, term.gain));
    return gain;
}

void SignalGain::fill(double firstBin, std::size_t length, std::span<float> gains) const {
    const double spacing = m_rate / static_cast<double>(length);
    for (std::size_t i = 0; i < gains.size(); ++i) {
        const double gain = (*this)((firstBin + static_cast<double>(i)) * spacing);
        // Denormal products would slow the inverse transform many times over.
        gains[i] = gain < 1e-20 ? 0 : static_cast<float>(gain);
    }
}

double SignalGain::reach() const {
    // A one-sided band that has not died away by Nyquist ends there in a step.
    if (std::abs((*this)(m_rate / 2) - (*this)(-m_rate / 2)) > 1e-3)
        return std::numeric_limits<double>::infinity();
    // Filters in series convolve, and their spreads add in quadrature.
    double reach = 0;
    for (const Term& term : m_terms) {
        const auto* notches = std::get_if<Notches>(&term.gain);
        reach = std::hypot(reach, notches != nullptr ? gaussianReach / notches->halfWidth
                                                     : bandReach(std::get<BandGain>(term.gain)));
    }
    return reach * m_rate;
}

double SignalGain::highestTouched() const {
    double highest = 0;
    for (const Term& term : m_terms) {
        const auto* notches = std::get_if<Notches>(&term.gain);
        if (notches == nullptr || term.step.inverted)
            return std::numeric_limits<double>::infinity();
        highest =
            std::max(highest, std::abs(notches->spacing) * notches->count + 7 * notches->halfWidth);
    }
    return highest / m_rate;
}

std::vector<double> SignalGain::notchCentres() const {
    constexpr double mostNotches = 2000;
    std::vector<double> centres;
    for (const Term& term : m_terms)
        if (const auto* notches = std::get_if<Notches>(&term.gain))
            for (int n = 1; n <= std::min(notches->count, mostNotches); ++n)
                centres.insert(centres.end(), {n * notches->spacing, -n * notches->spacing});
    return centres;
}

} // namespace phasor
