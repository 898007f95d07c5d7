#include "app/pipeline/image/preview.h"

#include <Eigen/Core>

#include <complex>
#include <numbers>

namespace phasor {
namespace {

constexpr std::size_t mostChangedBins = 40'000;
constexpr std::size_t mostChangedColumns = 1000;
/// Beyond this many radii a notch rejects less than a thousandth.
constexpr double notchReach = 3.2;

/// A bin's row and column.
using BinPlace = std::pair<long, long>;

/// The notches of the layers that differ; nothing if other shapes differ too.
std::optional<std::vector<gpu::Notch>> changedNotches(const gpu::Mask& from, const gpu::Mask& to) {
    std::vector<gpu::Notch> changed;
    for (const gpu::Mask* mask : {&from, &to})
        for (const gpu::MaskLayer& layer : *mask) {
            if (std::ranges::count(from, layer) == std::ranges::count(to, layer))
                continue;
            const auto* notches = std::get_if<std::vector<gpu::Notch>>(&layer.shape);
            if (notches == nullptr || layer.inverted)
                return std::nullopt;
            changed.insert(changed.end(), notches->begin(), notches->end());
        }
    return changed;
}

/// The stored bins under the notches and their partners, in order; nothing if they are many.
std::optional<std::vector<BinPlace>> binsUnder(std::span<const gpu::Notch> notches, long width,
                                               long height) {
    const auto wrapped = [](long bin, long count) { return (bin % count + count) % count; };
    const auto binOf = [](double frequency, long count) {
        return std::lround(frequency * static_cast<double>(count));
    };
    std::vector<BinPlace> bins;
    for (const gpu::Notch& notch : notches) {
        const double reach = std::min(1.0, notchReach * notch.radius);
        const long across = binOf(reach, width) + 1;
        const long down = binOf(reach, height) + 1;
        if (bins.size() + 4 * across * down > mostChangedBins)
            return std::nullopt;
        for (const int sign : {1, -1}) {
            const long x = binOf(std::remainder(sign * notch.fx, 1), width);
            const long y = binOf(std::remainder(sign * notch.fy, 1), height);
            for (long dy = -down; dy <= down; ++dy)
                for (long dx = -across; dx <= across; ++dx)
                    if (wrapped(x + dx, width) <= width / 2)
                        bins.emplace_back(wrapped(y + dy, height), wrapped(x + dx, width));
        }
    }
    std::ranges::sort(bins);
    bins.erase(std::unique(bins.begin(), bins.end()), bins.end());
    return bins;
}

/// Neighbouring bins of one row, and what multiplies each.
struct BinRun {
    std::size_t x = 0;
    std::size_t y = 0;
    std::vector<std::complex<float>> factors;
};

std::vector<BinRun> changeRuns(const std::vector<BinPlace>& bins, const gpu::MaskedInverse& planes,
                               const gpu::Mask& from, const gpu::Mask& to, int factor) {
    const auto before = gpu::gainFunction(from, planes);
    const auto after = gpu::gainFunction(to, planes);
    const auto height = static_cast<double>(planes.shape()[0]);
    const auto width = static_cast<double>(planes.shape()[1]);
    std::vector<BinRun> runs;
    for (std::size_t first = 0, end = 1; first < bins.size(); first = end++) {
        while (end < bins.size() &&
               bins[end] == BinPlace(bins[first].first, bins[end - 1].second + 1))
            ++end;
        BinRun& run = runs.emplace_back();
        run.x = bins[first].second;
        run.y = bins[first].first;
        std::vector<float> old(end - first);
        std::vector<float> now(old.size());
        before({.x = run.x, .y = run.y, .columns = old.size()}, old);
        after({.x = run.x, .y = run.y, .columns = old.size()}, now);
        const auto down = live::tentResponse(factor, static_cast<double>(run.y) / height);
        for (std::size_t i = 0; i < old.size(); ++i)
            run.factors.emplace_back(
                (now[i] - old[i]) / height * down *
                live::tentResponse(factor, static_cast<double>(run.x + i) / width));
    }
    return runs;
}

std::complex<double> turnOf(std::size_t bin, std::size_t position, std::size_t length) {
    return std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(bin * position % length) /
                               static_cast<double>(length));
}

/// The inverse transform along the rows, at the area's pixels: for each column of bins, a row for
/// its real part and one for its imaginary part.
Floats rowBasis(const std::vector<std::size_t>& columns, std::size_t width, const Area& area) {
    Floats basis(2 * columns.size(), area.width);
    for (Eigen::Index k = 0; k < std::ssize(columns); ++k) {
        const std::size_t bin = columns[k];
        const double withPartner = bin == 0 || 2 * bin == width ? 1 : 2;
        const std::complex<double> step = turnOf(bin, area.factor, width);
        std::complex<double> wave =
            withPartner / static_cast<double>(width) * turnOf(bin, area.left * area.factor, width);
        for (int x = 0; x < area.width; ++x, wave *= step) {
            basis(2 * k, x) = static_cast<float>(wave.real());
            basis(2 * k + 1, x) = static_cast<float>(-wave.imag());
        }
    }
    return basis;
}

/// Adds a run's share of the inverse transform down the columns to pairs of floats.
void addRun(const BinRun& run, float cosine, float sine, float* out) {
    // On bare floats, as complex products are checked for NaN and do not vectorise.
    const auto* bins = reinterpret_cast<const float*>(run.factors.data());
    for (std::size_t i = 0; i < 2 * run.factors.size(); i += 2) {
        const float real = bins[i];
        const float imaginary = bins[i + 1];
        out[i] += real * cosine - imaginary * sine;
        out[i + 1] += real * sine + imaginary * cosine;
    }
}

} // namespace

bool addNotchChange(const ResidentPlanes& resident, const gpu::Mask& from, const gpu::Mask& to,
                    const Area& area, ShrunkPlanes& shown, Job& job) {
    const gpu::MaskedInverse& planes = resident.planes();
    const std::size_t height = planes.shape()[0];
    const std::size_t width = planes.shape()[1];
    const auto notches = changedNotches(from, to);
    const auto bins = notches
                          ? binsUnder(*notches, static_cast<long>(width), static_cast<long>(height))
                          : std::nullopt;
    if (!bins)
        return false;
    std::vector<std::size_t> columns;
    for (const BinPlace& bin : *bins)
        columns.push_back(bin.second);
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    if (columns.size() > mostChangedColumns)
        return false;

    const std::vector<BinRun> change = changeRuns(*bins, planes, from, to, area.factor);
    const Floats basis = rowBasis(columns, width, area);
    parallelFor(area.height, 32, [&](std::size_t begin, std::size_t end) {
        const auto count = static_cast<Eigen::Index>(end - begin);
        for (std::size_t plane = 0; plane < shown.size(); ++plane) {
            job.checkCancelled();
            const auto spectrum = planes.spectrum(plane).host<std::complex<float>>();
            Floats lines = Floats::Zero(count, basis.rows());
            for (BinRun run : change) {
                for (std::size_t i = 0; i < run.factors.size(); ++i)
                    run.factors[i] *= spectrum[planes.layout().index(run.x + i, run.y)];
                const auto first = std::ranges::lower_bound(columns, run.x) - columns.begin();
                const std::complex<double> step = turnOf(run.y, area.factor, height);
                std::complex<double> phase =
                    turnOf(run.y, (area.top + begin) * area.factor, height);
                for (Eigen::Index y = 0; y < count; ++y, phase *= step)
                    addRun(run, static_cast<float>(phase.real()), static_cast<float>(phase.imag()),
                           &lines(y, 2 * first));
            }
            Floats::Map(&shown[plane][begin * area.width], count, area.width).matrix().noalias() +=
                lines.matrix() * basis.matrix();
        }
    });
    return true;
}

} // namespace phasor
