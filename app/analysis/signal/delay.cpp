#include "app/analysis/signal/delay.h"

#include "app/analysis/signal/fitting.h"
#include "app/analysis/signal/linear_prediction.h"
#include "app/analysis/signal/relatedness.h"
#include "gpu/convolution.h"

#include <cmath>
#include <numbers>

namespace phasor {
namespace {

constexpr int kernelTaps = 32;

/// With no mean and an energy of 1; empty for a constant.
gpu::Array<float> normalised(const Trace& trace, Stretch stretch) {
    const auto value = [&](std::size_t i) { return trace.at(stretch.begin + i); };
    const double mean = meanOver(trace, stretch);
    double energy = 0;
    for (std::size_t i = 0; i < stretch.size(); ++i)
        energy += (value(i) - mean) * (value(i) - mean);
    if (!(energy > 0))
        return {};
    gpu::Array<float> array{std::vector<float>(stretch.size()), {stretch.size()}};
    const double scale = 1 / std::sqrt(energy);
    for (std::size_t i = 0; i < stretch.size(); ++i)
        array.values[i] = static_cast<float>((value(i) - mean) * scale);
    return array;
}

/// Band-limited interpolation around `centre`. Taking out the value there keeps the kernel's
/// ripple from tilting a broad peak.
double interpolated(const std::vector<float>& values, std::size_t centre, double offset) {
    double sum = values[centre];
    for (int tap = -kernelTaps; tap <= kernelTaps; ++tap) {
        const std::size_t index = centre + tap;
        const double angle = std::numbers::pi * (offset - tap);
        if (index < values.size())
            sum += (values[index] - values[centre]) *
                   (std::abs(angle) < 1e-12 ? 1 : std::sin(angle) / angle) *
                   std::pow(std::cos(angle / (2 * (kernelTaps + 1))), 6);
    }
    return sum;
}

double offsetOfTop(const std::vector<float>& values, std::size_t peak, double sign) {
    return maximise(-1, 1, [&](double at) { return sign * interpolated(values, peak, at); });
}

/// The highest lobe, judged between samples. Of lobes that are all but equal, as a steady tone's
/// are, it is the one nearest to lag 0.
std::size_t bestLobe(const std::vector<float>& lags, double sign) {
    std::vector<std::size_t> tops;
    for (std::size_t i = 1; i + 1 < lags.size(); ++i)
        if (sign * lags[i] > sign * lags[i - 1] && sign * lags[i] >= sign * lags[i + 1])
            tops.push_back(i);
    const std::size_t zero = lags.size() / 2;
    const auto nearer = [&](std::size_t a, std::size_t b) {
        return std::max(a, zero) - std::min(a, zero) < std::max(b, zero) - std::min(b, zero);
    };
    std::vector<std::size_t> judged(std::min<std::size_t>(tops.size(), 16));
    std::vector<std::size_t> nearest(std::min<std::size_t>(tops.size(), 2));
    std::partial_sort_copy(
        tops.begin(), tops.end(), judged.begin(), judged.end(),
        [&](std::size_t a, std::size_t b) { return sign * lags[a] > sign * lags[b]; });
    std::partial_sort_copy(tops.begin(), tops.end(), nearest.begin(), nearest.end(), nearer);
    judged.insert(judged.end(), nearest.begin(), nearest.end());
    std::sort(judged.begin(), judged.end(), nearer);
    std::size_t best = zero;
    double bestHeight = 0;
    for (const std::size_t top : judged)
        if (const double height = sign * interpolated(lags, top, offsetOfTop(lags, top, sign));
            height > 1.001 * bestHeight) {
            bestHeight = height;
            best = top;
        }
    return best;
}

/// Turns the sums of products around one lag into Pearson's coefficient of the samples that
/// overlap there. The plain sums shrink with the overlap, which pulls a broad peak towards lag 0.
void weighByOverlap(std::vector<float>& lags, Stretch range, const std::vector<float>& early,
                    const std::vector<float>& late) {
    struct Sums {
        double plain = 0;
        double squares = 0;
    };
    const auto runningSums = [](const std::vector<float>& values) {
        std::vector<Sums> sums(1);
        sums.reserve(values.size() + 1);
        for (const double value : values)
            sums.push_back({sums.back().plain + value, sums.back().squares + value * value});
        return sums;
    };
    const auto between = [](const std::vector<Sums>& sums, std::size_t begin, std::size_t end) {
        return Sums{sums[end].plain - sums[begin].plain, sums[end].squares - sums[begin].squares};
    };
    const std::vector<Sums> earlySums = runningSums(early);
    const std::vector<Sums> lateSums = runningSums(late);
    const std::size_t size = early.size();
    for (std::size_t i = range.begin; i < range.end; ++i) {
        const std::size_t shared = std::min(i + 1, 2 * size - 1 - i);
        const std::size_t skipped = i < size ? size - shared : 0;
        const Sums a = between(earlySums, skipped, skipped + shared);
        const Sums b = between(lateSums, size - shared - skipped, size - skipped);
        const auto count = static_cast<double>(shared);
        const double spread =
            (a.squares - a.plain * a.plain / count) * (b.squares - b.plain * b.plain / count);
        lags[i] =
            spread > 1e-8
                ? static_cast<float>((lags[i] - a.plain * b.plain / count) / std::sqrt(spread))
                : 0;
    }
}

/// The top of the lobe around `start`, which ends where the values have fallen by a tenth.
std::size_t climb(const std::vector<float>& values, Stretch range, std::size_t start, double sign) {
    const double foot = 0.9 * sign * values[start];
    std::size_t top = start;
    for (const int direction : {-1, 1})
        for (std::size_t i = start; i >= range.begin && i < range.end && sign * values[i] >= foot;
             i += direction)
            if (sign * values[i] > sign * values[top])
                top = i;
    return top;
}

/// What the recent samples do not foretell: a trace without its tones, drift and colour.
Channel surprisesOf(const std::vector<float>& values, const Eigen::VectorXd& predictor) {
    const Eigen::VectorXd all =
        Eigen::VectorXf::Map(values.data(), std::ssize(values)).cast<double>();
    Channel surprises;
    for (Eigen::Index i = predictor.size(); i < all.size(); ++i)
        surprises.samples.push_back(static_cast<float>(
            all[i] - predictor.dot(all.segment(i - predictor.size(), predictor.size()))));
    return surprises;
}

/// The delay if the two are related, and if they correlate by at least `least`.
std::optional<Delay> delayBetween(const gpu::Array<float>& early, const gpu::Array<float>& late,
                                  double least, Job& job) {
    if (early.values.empty() || late.values.empty())
        return std::nullopt;
    job.checkCancelled();
    const std::vector<float> lags = gpu::correlate(job.device, late, early).values;

    const std::size_t size = early.values.size();
    const auto delayOf = [&](double sign) {
        std::vector<float> weighed = lags;
        const std::size_t start = bestLobe(lags, sign);
        const auto around = [&](std::size_t reach) {
            return Stretch{start - std::min(start, reach), start + reach + 1}.within(lags.size());
        };
        weighByOverlap(weighed, around(size / 16 + kernelTaps), early.values, late.values);
        const std::size_t peak = climb(weighed, around(size / 16), start, sign);
        const double offset = offsetOfTop(weighed, peak, sign);
        return Delay{static_cast<double>(peak) + offset - static_cast<double>(size - 1),
                     std::clamp(interpolated(weighed, peak, offset), -1.0, 1.0)};
    };
    // A periodic signal matches itself upside down half a period away, so an inverted match has
    // to be clearly the better one.
    const Delay upright = delayOf(1);
    const Delay inverted = delayOf(-1);
    const auto [lowest, highest] = std::minmax_element(lags.begin(), lags.end());
    const bool stronger = -*lowest > 1.2 * *highest;
    const bool closer = -*lowest > 0.7 * *highest &&
                        3 * (1 + inverted.correlation) + 0.002 < 1 - upright.correlation;
    const Delay best = stronger || closer ? inverted : upright;
    return std::abs(best.correlation) >= least &&
                   areRelated(early.values, late.values, std::lround(best.samples),
                              best.correlation, job)
               ? std::optional(best)
               : std::nullopt;
}

} // namespace

std::optional<Delay> measureDelay(const Trace& first, const Trace& second, Job& job,
                                  Stretch stretch) {
    stretch = stretch.within(std::min(first.size(), second.size()));
    if (stretch.size() < 2)
        return std::nullopt;
    const gpu::Array<float> early = normalised(first, stretch);
    const gpu::Array<float> late = normalised(second, stretch);
    const std::optional<Delay> plain = delayBetween(early, late, 0, job);
    constexpr Eigen::Index order = 24;
    if (early.values.empty() || late.values.empty() || stretch.size() < 16 * order)
        return plain;

    // A hum or a drift that both hold can outweigh the very signal that travels between them.
    const Eigen::Index fitted = std::min<Eigen::Index>(std::ssize(early.values), 1 << 15);
    const Eigen::VectorXd predictor = burgPredictor(
        Eigen::VectorXf::Map(&early.values[(stretch.size() - fitted) / 2], fitted).cast<double>(),
        order);
    const auto whitened = [&](const gpu::Array<float>& array) {
        const Channel surprises = surprisesOf(array.values, predictor);
        return normalised(Trace(surprises), {0, surprises.samples.size()});
    };
    constexpr double convincing = 0.6;
    const std::optional<Delay> broad =
        delayBetween(whitened(early), whitened(late), convincing, job);
    return broad && (!plain || std::abs(broad->samples - plain->samples) > 1) ? broad : plain;
}

} // namespace phasor
