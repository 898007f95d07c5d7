#include "app/measure/signal/noise_survey.h"

#include "app/data/plane.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/frame_batch.h"

namespace phasor {
namespace {

/// Takes the edge of a loud stretch from the end of its outermost block, which may be mostly
/// padding, to its first loud sample. `step` leads inwards.
std::size_t loudEdge(const Trace& trace, std::size_t from, std::ptrdiff_t step, std::size_t most,
                     double paddingVariance) {
    const double rest = trace.at(from);
    std::size_t edge = from;
    for (; most > 0 && std::pow(trace.at(edge) - rest, 2) <= 32 * paddingVariance; --most)
        edge += step;
    return edge;
}

constexpr std::size_t excerptSamples = std::size_t{1} << 18;
constexpr std::size_t excerptPieces = 16;

/// Pieces that are spread evenly over the stretches; all of these if they are short.
std::vector<Stretch> piecesOf(const std::vector<Stretch>& stretches) {
    std::size_t total = 0;
    for (const Stretch stretch : stretches)
        total += stretch.size();
    if (total <= excerptSamples)
        return stretches;
    constexpr std::size_t length = excerptSamples / excerptPieces;
    std::vector<Stretch> pieces;
    std::size_t passed = 0;
    for (const Stretch stretch : stretches) {
        for (std::size_t i = 0; i < excerptPieces; ++i) {
            const std::size_t wanted = (total - length) * i / (excerptPieces - 1);
            const std::size_t from = std::max(wanted, passed);
            const std::size_t to = std::min(wanted + length, passed + stretch.size());
            if (from < to)
                pieces.push_back({stretch.begin + from - passed, stretch.begin + to - passed});
        }
        passed += stretch.size();
    }
    return pieces;
}

/// The power of a noise cell is exponentially distributed, which ties its quantiles to its mean.
double meanByQuantile(std::vector<double>& cells, double share) {
    return quantileOf(cells, share) / -std::log(1 - share);
}

} // namespace

std::vector<Unpadded> waysToUnpad(const Trace& trace) {
    constexpr double sheerStep = 6; // in power; blocks of steady noise differ by far less
    constexpr std::size_t mostWays = 3;
    const std::size_t blocks = std::min<std::size_t>(trace.size() / 32, 1024);
    const auto edgeOf = [&](std::size_t block) { return trace.size() * block / blocks; };
    std::vector<double> variances(blocks);
    for (std::size_t b = 0; b < blocks; ++b) {
        // The middle of a long block is enough to tell.
        const std::size_t spare = std::max<std::size_t>(edgeOf(b + 1) - edgeOf(b), 1024) - 1024;
        variances[b] = varianceOver(trace, {edgeOf(b) + spare / 2, edgeOf(b + 1) - spare / 2});
    }
    std::vector<double> sorted = variances;
    std::ranges::sort(sorted, std::greater());

    // Blocks that straddle an edge lie between the two levels.
    const std::size_t straddling = 3 + blocks / 100;
    std::vector<Unpadded> ways;
    for (std::size_t i = straddling; i < blocks && ways.size() < mostWays; ++i) {
        const bool isLowest = i + 1 == blocks || 2 * sorted[i + 1] >= sorted[i];
        if (!isLowest || !(sorted[i - straddling] > sheerStep * sorted[i]))
            continue;
        Unpadded& way = ways.emplace_back(Unpadded{.paddingVariance = sorted[i]});
        const auto isLoud = [&](double variance) { return variance > 2 * sorted[i]; };
        for (auto run = variances.begin();
             (run = std::find_if(run, variances.end(), isLoud)) != variances.end();) {
            const std::size_t begin = edgeOf(run - variances.begin());
            run = std::find_if_not(run, variances.end(), isLoud);
            const std::size_t end = edgeOf(run - variances.begin());
            const std::size_t most = (end - begin) / 2 - 1;
            way.stretches.push_back(
                {begin == 0 ? 0 : loudEdge(trace, begin, 1, most, sorted[i]),
                 end == trace.size() ? end : loudEdge(trace, end - 1, -1, most, sorted[i]) + 1});
        }
        i += straddling;
    }
    return ways;
}

Excerpt::Excerpt(const Channel& channel, const std::vector<Stretch>& stretches) {
    const Trace trace(channel);
    const std::vector<Stretch> pieces = piecesOf(stretches);
    for (int part = 0; part < trace.parts(); ++part) {
        std::vector<float>& values = part == 0 ? samples.samples : samples.imaginary;
        for (const Stretch piece : pieces) {
            const auto value = [&](std::size_t i) { return trace.at(piece.begin + i, part); };
            const Baseline trend = fitTrend(piece.size(), true, value);
            for (std::size_t i = 0; i < piece.size(); ++i)
                values.push_back(static_cast<float>(value(i) - trend.at(i)));
            longestRun = std::max(longestRun, piece.size());
            trendVariance = std::max(
                trendVariance, std::pow(trend.slope * static_cast<double>(piece.size()), 2) / 12);
        }
    }
}

PowerSurvey::PowerSurvey(const Excerpt& excerpt, std::size_t frameLength, const Window& window,
                         Job& job)
    : m_length(frameLength), m_parts(Trace(excerpt.samples).parts()),
      m_bins(FrameBatch::binCount(m_length, m_parts)) {
    const std::size_t span = excerpt.size() - m_length;
    m_frames = (2 * span + m_length / 2) / m_length + 1;
    const std::vector<double> taper = window.samples(m_length);
    const double energy = arrayOf(taper).square().sum();

    FrameBatch batch(m_length, m_parts, FrameBatch::countFor(m_length, m_frames));
    m_power.reserve(m_frames * m_bins);
    for (std::size_t first = 0; first < m_frames; first += batch.count()) {
        const std::size_t count = std::min(batch.count(), m_frames - first);
        for (std::size_t f = 0; f < count; ++f)
            for (int part = 0; part < m_parts; ++part) {
                const std::size_t begin =
                    span * (first + f) / std::max<std::size_t>(m_frames - 1, 1);
                const auto values = partOf(excerpt.samples, part).subspan(begin, m_length);
                const std::span<float> frame = batch.samples(f);
                for (std::size_t i = 0; i < m_length; ++i)
                    frame[i * m_parts + part] = static_cast<float>(values[i] * taper[i]);
            }
        batch.forward(job);
        for (std::size_t f = 0; f < count; ++f)
            for (const FrameBatch::Bin bin : batch.bins(f))
                m_power.push_back(powerOf(bin) / energy);
    }
}

double PowerSurvey::meanLogPower() const {
    return (arrayOf(m_power) + 1e-100).log().mean();
}

std::vector<PowerSurvey::Tile> PowerSurvey::tiles(double low, double high,
                                                  std::size_t cells) const {
    const auto binOf = [&](double frequency) {
        return static_cast<std::size_t>(std::ceil(frequency * static_cast<double>(m_length)));
    };
    // Zero and Nyquist are left out: they are real, and so are spread otherwise.
    const Stretch band{std::max<std::size_t>(binOf(low), 1), binOf(high)};
    std::vector<Tile> found;
    if (band.end <= band.begin)
        return found;
    const std::size_t zero = FrameBatch::zeroBin(m_length, m_parts);
    addTiles({zero + band.begin, zero + band.end}, cells, found);
    if (m_parts == 2)
        addTiles({zero + 1 - band.end, zero + 1 - band.begin}, cells, found);
    return found;
}

void PowerSurvey::addTiles(Stretch bins, std::size_t cells, std::vector<Tile>& tiles) const {
    // Brief and wide, so that tiles fit into pauses, yet a tone takes up little of one.
    constexpr std::size_t usualWidth = 32;
    const std::size_t across =
        std::max<std::size_t>(1, bins.size() / std::max(usualWidth, cells / m_frames));
    const std::size_t along = std::max<std::size_t>(1, m_frames * (bins.size() / across) / cells);
    std::vector<double> values;
    for (std::size_t column = 0; column < across; ++column)
        for (std::size_t row = 0; row < along; ++row) {
            values.clear();
            for (std::size_t f = m_frames * row / along; f < m_frames * (row + 1) / along; ++f) {
                const double* first = &m_power[f * m_bins + bins.begin];
                values.insert(values.end(), first + bins.size() * column / across,
                              first + bins.size() * (column + 1) / across);
            }
            if (2 * values.size() < cells)
                continue;
            const double mean = arrayOf(values).mean();
            const double level = meanByQuantile(values, 0.4);
            const double spread = meanByQuantile(values, 0.7) / meanByQuantile(values, 0.2);
            tiles.push_back({level, mean, spread < 2.5 && spread > 0.3});
        }
}

} // namespace phasor
