#include "app/steps/pattern/areas.h"

#include "app/data/quantile.h"
#include "app/steps/pattern/thresholds.h"
#include "app/steps/waves/local_wave.h"

namespace phasor {
namespace {

constexpr int leastExtent = 32; // px

/// The stretch of `amplitudes` that a wave fills; all of it, unless the wave is absent elsewhere.
std::pair<Eigen::Index, Eigen::Index> stretchOf(const Eigen::ArrayXcf& amplitudes) {
    const Eigen::Index count = amplitudes.size();
    const Eigen::ArrayXf inPhase = (amplitudes * std::conj(amplitudes.sum())).real() /
                                   std::max(std::norm(amplitudes.sum()), 1e-30F);
    std::pair<Eigen::Index, Eigen::Index> best{0, count};
    for (int round = 0; round < 4; ++round) {
        const float half = inPhase.segment(best.first, best.second - best.first).mean() / 2;
        float most = 0;
        float sum = 0;
        for (Eigen::Index begin = 0, end = 1; end <= count; ++end) {
            sum += inPhase[end - 1] - half;
            if (sum <= 0)
                std::tie(sum, begin) = std::pair(0.0F, end);
            else if (sum > most)
                std::tie(most, best) = std::pair(sum, std::pair(begin, end));
        }
    }
    // A wave that fades, or whose phase drifts, is still there just outside.
    const Eigen::Index length = best.second - best.first;
    const Eigen::Index beside = std::max<Eigen::Index>(count / 16, 8);
    const auto sizeOver = [&](Eigen::Index begin, Eigen::Index end) {
        return std::abs(amplitudes.segment(begin, end - begin).mean());
    };
    const double absent = threshold::absentWave * sizeOver(best.first, best.second);
    if (length < leastExtent)
        return {0, count};
    if (best.first < 8 || sizeOver(0, best.first) > absent ||
        sizeOver(std::max<Eigen::Index>(best.first - beside, 0), best.first) > 2 * absent)
        best.first = 0;
    if (count - best.second < 8 || sizeOver(best.second, count) > absent ||
        sizeOver(best.second, std::min(best.second + beside, count)) > 2 * absent)
        best.second = count;
    return best;
}

/// A texture whose phase drifts cancels out along a line, and yet is there in every small cell.
bool isAbsentOutside(const QRect& area, Frequency2d frequency, Raster& picture) {
    const LocalWave wave(picture.plane(), frequency.real(), frequency.imag(), 23);
    const int columns = wave.across.count();
    const int rows = wave.down.count();
    std::array<std::vector<double>, 2> sizes;
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x) {
            const QPoint middle((x + 1) * picture.width / (columns + 1),
                                (y + 1) * picture.height / (rows + 1));
            sizes.at(area.contains(middle) ? 1 : 0)
                .push_back(std::abs(wave.amplitudes[y * columns + x]));
        }
    return quantileOf(sizes[0], 0.5) < 2 * threshold::absentWave * quantileOf(sizes[1], 0.5);
}

} // namespace

QRect withoutMargins(const Specimen& page) {
    QRect rest = page.rectangle();
    const auto isBlank = [&](const QRect& line) {
        return std::ranges::all_of(page.channels, [&](const Raster& channel) {
            const auto values =
                channel.array().block(line.y(), line.x(), line.height(), line.width());
            return values.maxCoeff() == values.minCoeff();
        });
    };
    // Lines that are even but unlike each other are stripes.
    const auto trim = [&](const std::function<QRect(int)>& strip, int most) {
        int depth = 0;
        for (int step = 64; step > 0; step /= 8)
            while (depth + step <= most - leastExtent && isBlank(strip(depth + step)))
                depth += step;
        return depth < 4 ? 0 : depth;
    };
    rest.setTop(trim([&](int n) { return QRect(0, 0, rest.width(), n); }, rest.height()));
    rest.adjust(0, 0, 0,
                -trim([&](int n) { return QRect(0, rest.bottom() + 1 - n, rest.width(), n); },
                      rest.height()));
    rest.setLeft(trim([&](int n) { return QRect(0, rest.y(), n, rest.height()); }, rest.width()));
    rest.adjust(
        0, 0,
        -trim([&](int n) { return QRect(rest.right() + 1 - n, rest.y(), n, rest.height()); },
              rest.width()),
        0);
    return rest;
}

QRect extentOf(Frequency2d wave, Specimen picture) {
    Raster& channel = picture.channelShowing(wave);
    // Second differences drop the picture's broad shading, and leave the wave where it is.
    const auto in = channel.array();
    Raster differences(channel.width, channel.height);
    auto detail = differences.array();
    if (const int inner = channel.width - 2; std::abs(wave.real()) > std::abs(wave.imag()))
        detail.middleCols(1, inner) =
            2 * in.middleCols(1, inner) - in.leftCols(inner) - in.rightCols(inner);
    else if (const int rows = channel.height - 2; rows > 0)
        detail.middleRows(1, rows) =
            2 * in.middleRows(1, rows) - in.topRows(rows) - in.bottomRows(rows);
    detail /= static_cast<float>(picture.contrast);

    const Eigen::ArrayXcf across =
        arrayOf(carrier(-wave.real(), channel.width)).cast<std::complex<float>>();
    const Eigen::ArrayXcf down =
        arrayOf(carrier(-wave.imag(), channel.height)).cast<std::complex<float>>();
    QRect area = picture.rectangle();
    for (int round = 0; round < 2; ++round) {
        Eigen::ArrayXcf columns = Eigen::ArrayXcf::Zero(channel.width);
        parallelFor(channel.width, 512, [&](Eigen::Index begin, Eigen::Index end) {
            for (int y = area.top(); y <= area.bottom(); ++y)
                columns.segment(begin, end - begin) +=
                    detail.row(y).segment(begin, end - begin).transpose() * down[y];
        });
        const auto stretch = stretchOf(columns * across);
        Eigen::ArrayXcf rows(channel.height);
        parallelForEach(channel.height, 512, [&](int y) {
            rows[y] = (detail.row(y).transpose() * across)
                          .segment(stretch.first, stretch.second - stretch.first)
                          .sum();
        });
        const auto [top, bottom] = stretchOf(rows * down);
        area.setCoords(static_cast<int>(stretch.first), static_cast<int>(top),
                       static_cast<int>(stretch.second) - 1, static_cast<int>(bottom) - 1);
    }
    return area == picture.rectangle() || isAbsentOutside(area, wave, channel)
               ? area
               : picture.rectangle();
}

} // namespace phasor
