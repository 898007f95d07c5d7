#include "app/measure/signal/tone_fit.h"

#include "app/measure/signal/fitting.h"

#include <numbers>

namespace phasor {
namespace {

constexpr int windowTerms = 24;
constexpr int leakageBins = 16;

/// A window is a sum of cosines, so its transform anywhere is a short sum of shifted kernels.
std::vector<std::pair<int, double>> windowSeries(const Window& window, std::size_t length) {
    const std::vector<double> taper = window.samples(std::min<std::size_t>(length, 1024));
    const auto count = static_cast<int>(taper.size());
    std::vector<std::pair<int, double>> terms;
    double mean = 0;
    for (int m = 0; m <= std::min(windowTerms, count / 2); ++m) {
        double sum = 0;
        for (int i = 0; i < count; ++i)
            sum += taper[i] * std::cos(2 * std::numbers::pi * m * i / count);
        if (m == 0)
            mean = sum;
        if (std::abs(sum) < 1e-10 * mean)
            continue;
        terms.emplace_back(m, sum / mean);
        if (m != 0 && 2 * m != count)
            terms.emplace_back(-m, sum / mean);
    }
    return terms;
}

} // namespace

ToneFit::ToneFit(const Spectrum& spectrum)
    : m_spectrum(spectrum), m_length(static_cast<double>(spectrum.options.segment)),
      m_terms(windowSeries(spectrum.options.window, spectrum.options.segment)),
      m_leakage(leakageBins + 1) {
    double highest = 0;
    for (int quarter = 4 * leakageBins + 3; quarter >= 0; --quarter) {
        if (quarter / 4.0 <= m_length / 2)
            highest = std::max(highest, std::abs(response(quarter / 4.0)));
        m_leakage[quarter / 4] = highest;
    }
}

/// The transform of a rectangular window, `offset` bins from its peak of 1.
ToneFit::Complex ToneFit::kernel(double offset) const {
    offset -= m_length * std::round(offset / m_length);
    if (std::abs(offset) < 1e-9)
        return 1;
    const double angle = std::numbers::pi * offset;
    return std::sin(angle) / (m_length * std::sin(angle / m_length)) *
           std::polar(1.0, angle / m_length - angle);
}

ToneFit::Complex ToneFit::response(double offset) const {
    Complex sum;
    for (const auto& [shift, weight] : m_terms)
        sum += weight * kernel(offset - shift);
    return sum;
}

double ToneFit::leakage(double bins) const {
    if (bins <= leakageBins)
        return m_leakage[static_cast<std::size_t>(bins)];
    // Side lobes fall by 18 dB an octave where the window ends at zero, and otherwise by 6.
    double edge = 0;
    for (const auto& term : m_terms)
        edge += term.second;
    const double distant =
        std::abs(edge) / (m_length * std::sin(std::numbers::pi * std::min(bins / m_length, 0.5)));
    return distant + m_leakage.back() * std::pow(leakageBins / bins, 3);
}

double ToneFit::positionOf(std::size_t bin) const {
    return m_spectrum.frequency(bin) / m_spectrum.resolution();
}

/// Least squares on the complex bins, allowing for a real tone's mirror image and for the share
/// of it that went with the mean.
ToneFit::Fit ToneFit::fitBins(const std::vector<std::size_t>& bins, double position) const {
    const bool meanRemoved = m_spectrum.options.detrend != Detrend::None;
    const auto shape = [&](double at, double tone) {
        return response(at - tone) - (meanRemoved ? kernel(-tone) * response(at) : 0);
    };
    const auto dot = [](Complex a, Complex b) { return (std::conj(a) * b).real(); };
    double cc = 0, cs = 0, ss = 0, cx = 0, sx = 0, xx = 0;
    for (const std::size_t bin : bins) {
        const Complex own = shape(positionOf(bin), position);
        const Complex mirror = m_spectrum.isComplex ? 0 : shape(positionOf(bin), -position);
        const Complex cosine = own + mirror;
        const Complex sine = Complex(0, 1) * (own - mirror);
        const Complex measured = m_spectrum.bins[bin];
        cc += dot(cosine, cosine);
        cs += dot(cosine, sine);
        ss += dot(sine, sine);
        cx += dot(cosine, measured);
        sx += dot(sine, measured);
        xx += dot(measured, measured);
    }
    const double determinant = cc * ss - cs * cs;
    if (!(determinant > 1e-4))
        return {};
    const double a = (cx * ss - sx * cs) / determinant;
    const double b = (sx * cc - cx * cs) / determinant;
    return {(a * cx + b * sx) / xx, std::hypot(a, b)};
}

ToneFit::Fit ToneFit::fitMagnitudes(const std::vector<std::size_t>& bins, double position) const {
    double ww = 0, wx = 0, xx = 0;
    for (const std::size_t bin : bins) {
        const double shape = std::abs(response(positionOf(bin) - position));
        const double measured = m_spectrum.magnitudes[bin];
        ww += shape * shape;
        wx += shape * measured;
        xx += measured * measured;
    }
    return ww > 0 ? Fit{wx * wx / (ww * xx), wx / ww} : Fit{};
}

Tone ToneFit::at(std::size_t bin) const {
    const Spectrum& spectrum = m_spectrum;
    const Tone onBin{spectrum.frequency(bin), spectrum.value(bin, SpectrumScale::Amplitude)};
    const std::size_t step = spectrum.options.padding;
    const std::size_t size = spectrum.size();
    if (size < 3 * step || (!spectrum.isComplex && (bin < step || bin + step >= size)))
        return onBin;
    const std::vector<std::size_t> bins = {(bin + size - step) % size, bin, (bin + step) % size};
    const double centre = positionOf(bin);
    const double sides = spectrum.isComplex ? 1 : 2;

    if (!spectrum.bins.empty()) {
        const double position = maximise(centre - 0.75, centre + 0.75,
                                         [&](double at) { return fitBins(bins, at).explained; });
        // Anything but a steady tone has phases that no single tone explains.
        constexpr double steady = 0.995;
        const Fit fit = fitBins(bins, position);
        if (fit.explained > steady && fit.magnitude < 2 * spectrum.magnitudes[bin])
            return {position * spectrum.resolution(), sides * fit.magnitude, true};
    }
    const double position = maximise(centre - 0.55, centre + 0.55,
                                     [&](double at) { return fitMagnitudes(bins, at).explained; });
    constexpr double toneLike = 0.97;
    if (fitMagnitudes(bins, position).explained > toneLike)
        return {position * spectrum.resolution(),
                sides * spectrum.magnitudes[bin] / std::abs(response(centre - position))};

    // A crest that is broader than a tone loses nothing between bins: a parabola finds its top.
    const double before = spectrum.magnitudes[bins[0]];
    const double after = spectrum.magnitudes[bins[2]];
    const double bend = before - 2 * spectrum.magnitudes[bin] + after;
    const double offset = bend < 0 ? std::clamp((before - after) / (2 * bend), -0.5, 0.5) : 0;
    return {(centre + offset) * spectrum.resolution(),
            sides * (spectrum.magnitudes[bin] - offset * (before - after) / 4)};
}

} // namespace phasor
