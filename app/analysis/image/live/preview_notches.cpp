#include "app/analysis/image/live/preview.h"
#include "app/data/parallel.h"
#include "gpu/plan.h"

#include <complex>
#include <numbers>

namespace phasor {
namespace {

constexpr std::size_t mostChangedBins = 40'000;
/// Beyond this many radii a notch rejects less than a thousandth.
constexpr double notchReach = 3.2;

/// A bin's row and column.
using BinPlace = std::pair<long, long>;

/// The notches of the layers that differ; nothing if other shapes differ too.
std::optional<std::vector<gpu::Notch>> changedNotches(const gpu::Mask& from, const gpu::Mask& to) {
    std::vector<gpu::Notch> changed;
    for (const gpu::Mask* mask : {&from, &to})
        for (const gpu::MaskLayer& layer : *mask) {
            if (std::count(from.begin(), from.end(), layer) ==
                std::count(to.begin(), to.end(), layer))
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
    std::sort(bins.begin(), bins.end());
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
        const auto down = gpu::live::tentResponse(factor, static_cast<double>(run.y) / height);
        for (std::size_t i = 0; i < old.size(); ++i)
            run.factors.emplace_back(
                (now[i] - old[i]) / height * down *
                gpu::live::tentResponse(factor, static_cast<double>(run.x + i) / width));
    }
    return runs;
}

/// The inverse transform down the columns, for one row of the image.
void sumColumns(const std::vector<BinRun>& runs, std::size_t row, std::size_t height,
                std::complex<float>* line) {
    for (const BinRun& run : runs) {
        const auto turns = static_cast<float>(run.y * row % height) / static_cast<float>(height);
        const std::complex<float> phase = std::polar(1.0F, 2 * std::numbers::pi_v<float> * turns);
        std::complex<float>* out = line + run.x;
        // Written out, as the library's product checks for NaN and does not vectorise.
        for (const std::complex<float> bin : run.factors)
            *out++ += std::complex(bin.real() * phase.real() - bin.imag() * phase.imag(),
                                   bin.real() * phase.imag() + bin.imag() * phase.real());
    }
}

} // namespace

bool addNotchChange(const ResidentPlanes& resident, const gpu::Mask& from, const gpu::Mask& to,
                    const gpu::live::Area& area, ShrunkPlanes& shown, Job& job) {
    const gpu::MaskedInverse& planes = resident.planes();
    const std::size_t height = planes.shape()[0];
    const std::size_t width = planes.shape()[1];
    const auto notches = changedNotches(from, to);
    const auto bins = notches
                          ? binsUnder(*notches, static_cast<long>(width), static_cast<long>(height))
                          : std::nullopt;
    if (!bins)
        return false;
    const std::vector<BinRun> change = changeRuns(*bins, planes, from, to, area.factor);

    constexpr std::size_t batch = 128;
    const std::size_t columns = planes.layout().columns;
    gpu::Plan plan(job.device, {.shape = {width}, .type = gpu::Type::C2R, .batch = batch},
                   gpu::Engine::Cpu);
    gpu::Buffer lines = plan.makeInput();
    gpu::Buffer rows = plan.makeOutput();
    const auto spectra = lines.host<std::complex<float>>();
    std::fill(spectra.begin(), spectra.end(), 0.0F);
    for (std::size_t plane = 0; plane < shown.size(); ++plane) {
        const auto spectrum = planes.spectrum(plane).host<std::complex<float>>();
        std::vector<BinRun> runs = change;
        for (BinRun& run : runs)
            for (std::size_t i = 0; i < run.factors.size(); ++i)
                run.factors[i] *= spectrum[planes.layout().index(run.x + i, run.y)];
        for (std::size_t first = 0; first < static_cast<std::size_t>(area.height); first += batch) {
            const std::size_t count = std::min(batch, area.height - first);
            parallelFor(
                count, 1 + 100'000 / (1 + bins->size()), [&](std::size_t begin, std::size_t end) {
                    for (std::size_t y = begin; y < end; ++y) {
                        for (const BinRun& run : runs)
                            std::fill_n(&spectra[y * columns + run.x], run.factors.size(), 0.0F);
                        sumColumns(runs, (area.top + first + y) * area.factor, height,
                                   &spectra[y * columns]);
                    }
                });
            plan.execute(lines, rows);
            for (std::size_t y = 0; y < count; ++y) {
                const float* in = &rows.host<float>()[y * width + area.left * area.factor];
                float* out = &shown[plane][(first + y) * area.width];
                for (int x = 0; x < area.width; ++x)
                    out[x] += in[x * area.factor];
            }
        }
    }
    return true;
}

} // namespace phasor
