#include "app/measure/signal/delay.h"

#include "app/data/plane.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/signal_peaks.h"
#include "gpu/convolution.h"

#include <Eigen/Core>
#include <bit>
#include <numbers>

namespace phasor {
namespace {

/// The changes from each block of `width` samples to the next, with no mean and an energy of 1.
gpu::Array<float> changesOf(std::span<const float> values, std::size_t width) {
    const auto blocks = static_cast<Eigen::Index>(values.size() / width);
    const Eigen::VectorXf means =
        Eigen::MatrixXf::Map(values.data(), static_cast<Eigen::Index>(width), blocks)
            .colwise()
            .mean();
    Eigen::VectorXf changes = means.tail(blocks - 1) - means.head(blocks - 1);
    changes.array() -= changes.mean();
    changes.normalize();
    return {{changes.begin(), changes.end()}, {static_cast<std::size_t>(blocks - 1)}};
}

bool changeTogether(std::span<const float> first, std::span<const float> second, std::size_t width,
                    double correlation, Job& job) {
    // So alike, even one blow or one step in each is evidence.
    constexpr double sameShape = 0.85;
    job.checkCancelled();
    const gpu::Array<float> a = changesOf(first, width);
    const gpu::Array<float> b = changesOf(second, width);
    const std::vector<float> lags = gpu::correlate(job.device, a, b).values;
    const double match = std::min(std::copysign(1, correlation) * lags[lags.size() / 2], 1 - 1e-6);

    // Bursts and spikes leave few samples that count.
    const double products = (arrayOf(a.values) * arrayOf(b.values)).cast<double>().square().sum();
    const auto all = static_cast<double>(a.values.size());
    const double count =
        std::abs(correlation) > sameShape ? all : std::min(all, (1 + 2 * match * match) / products);
    // Bartlett: the squares at all lags add up to the samples that each independent one is worth.
    const double squares = arrayOf(lags).cast<double>().square().sum();
    const double repeats = std::max(squares - match * match, 1.0);
    // Fisher's z, against one false alarm in some thousands over all the lags that were tried.
    return std::atanh(match) * std::sqrt(std::max(count / repeats - 3, 0.0)) >
           std::sqrt(2 * std::log(3000 * all / repeats));
}

/// Whether the strongest tone of one is among the tones of the other. Each has an energy of 1.
bool shareATone(std::span<const float> first, std::span<const float> second, Job& job) {
    const auto tonesOf = [&](std::span<const float> values) {
        const Channel channel{.samples = {values.begin(), values.end()}};
        return peaksOf(measureSpectrum(Trace(channel), static_cast<double>(values.size()),
                                       {.detrend = Detrend::Linear}, job),
                       3);
    };
    const auto leadsInto =
        [count = static_cast<double>(first.size())](const std::vector<SignalPeak>& own,
                                                    const std::vector<SignalPeak>& other) {
            // A faint tone would not be what has set the lag.
            return !own.empty() && own.front().frequency > 1.2 &&
                   std::pow(own.front().amplitude, 2) / 2 * count > 0.15 &&
                   std::ranges::any_of(other, [&](const SignalPeak& peak) {
                       return std::abs(peak.frequency - own.front().frequency) < 0.1;
                   });
        };
    const std::vector<SignalPeak> a = tonesOf(first);
    const std::vector<SignalPeak> b = tonesOf(second);
    return leadsInto(a, b) || leadsInto(b, a);
}

/// Whether `late` follows `early`, `lag` samples on, more closely than the best of all lags would
/// by chance. `correlation` is theirs at that lag. Two drifts always correlate somewhere, so it is
/// their changes that have to agree, unless they share a tone.
bool areRelated(std::span<const float> early, std::span<const float> late, std::ptrdiff_t lag,
                double correlation, Job& job) {
    constexpr std::size_t fewestBlocks = 8;
    const std::size_t shared = early.size() - std::min<std::size_t>(std::abs(lag), early.size());
    const std::span<const float> first = lag >= 0 ? early.first(shared) : early.last(shared);
    const std::span<const float> second = lag >= 0 ? late.last(shared) : late.first(shared);
    // From coarse to fine, which is from cheap to dear.
    for (std::size_t width = std::bit_floor(shared / fewestBlocks); width > 0; width /= 2)
        if (changeTogether(first, second, width, correlation, job))
            return true;
    return std::abs(correlation) > 0.3 && shareATone(early, late, job);
}

constexpr int kernelTaps = 32;

/// With no mean and an energy of 1; empty for a constant.
gpu::Array<float> normalised(const Trace& trace, Stretch stretch) {
    const double mean = meanOver(trace, stretch);
    const auto values = Eigen::ArrayXd::NullaryExpr(
        stretch.size(), [&](Eigen::Index i) { return trace.at(stretch.begin + i) - mean; });
    const double energy = values.square().sum();
    if (!(energy > 0))
        return {};
    gpu::Array<float> array{std::vector<float>(stretch.size()), {stretch.size()}};
    arrayOf(array.values) = (values / std::sqrt(energy)).cast<float>();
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
    std::ranges::sort(judged, nearer);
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
    const Eigen::VectorXd all = arrayOf(values).cast<double>();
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
    const auto [lowest, highest] = std::ranges::minmax_element(lags);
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
