#include "app/pipeline/image/spectrum_probe.h"

#include "app/data/quantile.h"

#include <algorithm>

namespace phasor {
namespace {

long wrappedBin(long index, long count) {
    return (index % count + count) % count;
}

/// The ratio to its median that the highest of `bins` of noise passes once in a thousand tries.
double clearRatio(double bins) {
    return std::sqrt(std::log2(1000 * bins));
}

} // namespace

SpectrumProbe::SpectrumProbe(gpu::Buffer half, const gpu::Shape& shape, double scale,
                             const Window& window, QSize image)
    : m_half(std::move(half)), m_lengths{static_cast<long>(shape.back()),
                                         static_cast<long>(shape[shape.size() - 2]),
                                         shape.size() == 3 ? static_cast<long>(shape[0]) : 1},
      m_scale(scale), m_across(window, image.width(), m_lengths.x),
      m_down(window, image.height(), m_lengths.y) {
    measureRange();
}

gpu::Shape SpectrumProbe::shape() const {
    return {static_cast<std::size_t>(m_lengths.z), static_cast<std::size_t>(m_lengths.y),
            static_cast<std::size_t>(m_lengths.x)};
}

void SpectrumProbe::measureRange() {
    const auto bins = m_half.host<std::complex<float>>().subspan(1); // The mean dwarfs the rest.
    float highest = 0;
    for (const std::complex<float> bin : bins)
        highest = std::max({highest, std::abs(bin.real()), std::abs(bin.imag())});
    std::vector<float> sample;
    for (std::size_t i = 0; i < bins.size(); i += 1 + bins.size() / 20'011)
        sample.push_back(std::abs(bins[i]));
    if (highest == 0) {
        m_decibels = {-60, 0};
        return;
    }
    const double floor = quantileOf(sample, 1.0 / 6);
    const double top = std::round(20 * std::log10(highest * m_scale));
    m_decibels = {std::clamp(std::round(20 * std::log10(floor * m_scale)), top - 110, top - 30),
                  top};
}

const std::complex<float>* SpectrumProbe::row(long y, long z) const {
    const long index = wrappedBin(z, m_lengths.z) * m_lengths.y + wrappedBin(y, m_lengths.y);
    return m_half.host<std::complex<float>>().data() + index * (m_lengths.x / 2 + 1);
}

std::complex<float> SpectrumProbe::at(Bin bin) const {
    const long x = wrappedBin(bin.x, m_lengths.x);
    return x <= m_lengths.x / 2 ? row(bin.y, bin.z)[x]
                                : std::conj(row(-bin.y, -bin.z)[m_lengths.x - x]);
}

SpectrumProbe::Bin SpectrumProbe::strongestBin(QPointF frequency, double reach, int slice) const {
    const auto width = static_cast<double>(m_lengths.x);
    const auto height = static_cast<double>(m_lengths.y);
    const Bin centre{std::lround(frequency.x() * width), std::lround(frequency.y() * height),
                     slice};
    const auto across = static_cast<long>(std::min(reach * width, 200.0));
    const auto down = static_cast<long>(std::min(reach * height, 200.0));
    Bin best = centre;
    double most = std::norm(std::complex<double>(at(best)));
    // The signed bins are those of a centred spectrum, so each row is two runs in memory.
    const long left = std::max(centre.x - across, -(m_lengths.x / 2));
    const long right = std::min(centre.x + across, m_lengths.x / 2);
    for (long y = centre.y - down; y <= centre.y + down; ++y) {
        const std::complex<float>* stored = row(y, slice);
        const std::complex<float>* mirrored = row(-y, -slice);
        for (long x = left; x <= right; ++x)
            if (const double power =
                    std::norm(std::complex<double>(x < 0 ? mirrored[-x] : stored[x]));
                power > most) {
                most = power;
                best = {x, y, slice};
            }
    }
    return best;
}

std::complex<double> SpectrumProbe::strongest(QPointF frequency, double reach, int slice) const {
    return m_scale * std::complex<double>(at(strongestBin(frequency, reach, slice)));
}

/// `radius` is in cycles per pixel.
double SpectrumProbe::ringMedian(Bin centre, double radius) const {
    std::array<double, 32> levels{};
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const auto offset =
            std::polar(radius, 2 * std::numbers::pi * static_cast<double>(i) / levels.size());
        levels[i] = magnitude(
            {centre.x + std::lround(offset.real() * static_cast<double>(m_lengths.x)),
             centre.y + std::lround(offset.imag() * static_cast<double>(m_lengths.y)), centre.z});
    }
    return quantileOf(levels, 0.5);
}

std::optional<SpectrumProbe::Peak> SpectrumProbe::peakNear(QPointF frequency, double reach,
                                                           int slice) const {
    const Bin top = strongestBin(frequency, reach, slice);
    const double height = magnitude(top);
    const double bin = 1 / static_cast<double>(
                               m_lengths.y == 1 ? m_lengths.x : std::min(m_lengths.x, m_lengths.y));
    const double ground = ringMedian(top, std::min(0.25, std::max(8 * bin, 0.015)));
    const double searched = (1 + 2 * reach * static_cast<double>(m_lengths.x)) *
                            (1 + 2 * reach * static_cast<double>(m_lengths.y));
    const std::array<std::complex<double>, 3> across{at({top.x - 1, top.y, slice}), at(top),
                                                     at({top.x + 1, top.y, slice})};
    const std::array<std::complex<double>, 3> down{at({top.x, top.y - 1, slice}), at(top),
                                                   at({top.x, top.y + 1, slice})};
    if ((top.x == 0 && top.y == 0) || !(height > clearRatio(searched) * ground) ||
        std::max({abs(across[0]), abs(across[2]), abs(down[0]), abs(down[2])}) > height)
        return std::nullopt;

    Peak peak{{(top.x + m_across(across).offset) / m_lengths.x,
               (top.y + m_down(down).offset) / m_lengths.y},
              2 * bin};
    // A notch leaves half at its radius, so it must reach past where the skirt meets the ground.
    const double widest = std::hypot(peak.frequency.x(), peak.frequency.y()) / 4;
    while (peak.radius * 1.25 < widest && ringMedian(top, peak.radius * 0.7) > 2 * ground)
        peak.radius *= 1.25;
    return peak;
}

std::optional<QPointF> SpectrumProbe::hexagonalNeighbour(QPointF first, int slice) const {
    // Drift and tilt skew a micrograph's lattice by about a tenth.
    const double reach = 0.15 * std::hypot(first.x(), first.y());
    const auto turned = [&](double degrees) {
        const auto point =
            std::complex(first.x(), first.y()) * std::polar(1.0, -degrees * std::numbers::pi / 180);
        return QPointF(point.real(), point.imag());
    };
    const auto heightAt = [&](double degrees) {
        return magnitude(strongestBin(turned(degrees), reach, slice));
    };
    // The square screens of colour print are 30 degrees apart, so they too have peaks at 60 and
    // 120.
    if (heightAt(90) > std::min({heightAt(0) / 4, heightAt(60), heightAt(120)}) ||
        !peakNear(turned(120), reach, slice))
        return std::nullopt;
    const auto neighbour = peakNear(turned(60), reach, slice);
    return neighbour ? std::optional(neighbour->frequency) : std::nullopt;
}

} // namespace phasor
