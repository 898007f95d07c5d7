#include "app/measure/image/summits.h"

#include "app/data/quantile.h"
#include "app/measure/image/rasters.h"

namespace phasor {
namespace {

constexpr int groundReach = 8; // bins
constexpr int lobeReach = 2;

bool isSummit(const Magnitudes& magnitudes, int kx, int ky) {
    const Raster& half = magnitudes.half();
    if (kx > 0 && ky > 0 && kx + 1 < half.width && ky + 1 < half.height)
        return half.array().block<3, 3>(ky - 1, kx - 1).maxCoeff() <= half.row(ky)[kx];
    const float height = magnitudes.at(kx, ky);
    for (int dy = -1; dy <= 1; ++dy)
        for (int dx = -1; dx <= 1; ++dx)
            if (magnitudes.at(kx + dx, ky + dy) > height)
                return false;
    return true;
}

float groundLevel(const Magnitudes& magnitudes, int kx, int ky) {
    std::vector<float> around;
    around.reserve(std::size_t{2 * groundReach + 1} * (2 * groundReach + 1));
    for (int dy = -groundReach; dy <= groundReach; ++dy)
        for (int dx = -groundReach; dx <= groundReach; ++dx)
            if (std::max(std::abs(dx), std::abs(dy)) > lobeReach)
                around.push_back(magnitudes.at(kx + dx, ky + dy));
    const float level = quantileOf(around, 0.5);
    if (std::hypot(kx, ky) > 2 * groundReach ||
        std::min(magnitudes.width(), magnitudes.height()) < 8)
        return level;
    // Photographs rise steeply towards the origin, so there a summit must also stand above the
    // same frequency in other directions.
    const std::complex<double> frequency(static_cast<double>(kx) / magnitudes.width(),
                                         static_cast<double>(ky) / magnitudes.height());
    around.clear();
    for (int degrees = 45; degrees <= 135; degrees += 10) {
        const auto turned = frequency * std::polar(1.0, degrees * std::numbers::pi / 180);
        around.push_back(magnitudes.nearest(turned.real(), turned.imag()));
    }
    return std::max(level, quantileOf(around, 0.5));
}

/// Whether its ground is surely above `level`. Counting is far quicker than finding the median.
bool hasGroundAbove(const Magnitudes& magnitudes, const Summit& summit, float level) {
    constexpr int side = 2 * groundReach + 1;
    constexpr int lobe = 2 * lobeReach + 1;
    constexpr int inset = groundReach - lobeReach;
    const Raster& half = magnitudes.half();
    const int top = ImageSpectrum::wrapped(summit.ky, half.height) - groundReach;
    const int left = summit.kx - groundReach;
    return top >= 0 && left >= 0 && top + side <= half.height && left + side <= half.width &&
           (half.array().block<side, side>(top, left) > level).count() -
                   (half.array().block<lobe, lobe>(top + inset, left + inset) > level).count() >
               (side * side - lobe * lobe) / 2 + 1;
}

/// Whether two summits are one: equal neighbours, or mirror partners on the half's border.
bool coincide(const Summit& a, const Summit& b, const Magnitudes& magnitudes) {
    const auto touches = [](int distance, int count) {
        return std::abs(std::remainder(distance, count)) <= 1;
    };
    return (touches(a.kx - b.kx, magnitudes.width()) &&
            touches(a.ky - b.ky, magnitudes.height())) ||
           (touches(a.kx + b.kx, magnitudes.width()) && touches(a.ky + b.ky, magnitudes.height()));
}

/// A quick pass that spares most bins the full measure of their ground.
void collectCandidates(const Magnitudes& magnitudes, const QRect& block, double ratio, float least,
                       std::vector<Summit>& found) {
    const Raster& half = magnitudes.half();
    std::vector<float> sample;
    for (int y = block.top(); y <= block.bottom(); y += 2)
        for (int x = block.left(); x <= block.right(); x += 2)
            sample.push_back(half.row(y)[x]);
    const double rough = sample.size() < 32 ? 0 : quantileOf(sample, 0.5);
    const auto threshold = std::max(static_cast<float>(0.6 * ratio * rough), least);
    for (int y = block.top(); y <= block.bottom(); ++y)
        for (int x = block.left(); x <= block.right(); ++x)
            if (half.row(y)[x] > threshold && (x != 0 || y != 0) && isSummit(magnitudes, x, y))
                found.push_back({x, 2 * y <= half.height ? y : y - half.height, half.row(y)[x]});
}

} // namespace

Magnitudes::Magnitudes(const ImageSpectrum& spectrum)
    : m_width(spectrum.width), m_half(spectrum.halfWidth(), spectrum.height) {
    parallelFor(spectrum.half.size(), 1 << 18, [&](std::size_t begin, std::size_t end) {
        // As magnitudeOf(), in blocks, so that the roots are vectorised.
        for (Eigen::ArrayXd squares; begin < end; begin += squares.size()) {
            const auto count = static_cast<Eigen::Index>(std::min<std::size_t>(end - begin, 1024));
            squares = Eigen::ArrayXcf::Map(&spectrum.half[begin], count)
                          .unaryExpr([](std::complex<float> bin) {
                              return 1.0 * bin.real() * bin.real() + 1.0 * bin.imag() * bin.imag();
                          });
            squares = squares.sqrt();
            Eigen::ArrayXf::Map(&m_half.values[begin], count) = squares.cast<float>();
        }
    });
}

void Magnitudes::addChannel(const ImageSpectrum& spectrum, int count) {
    for (std::size_t i = 0; i < spectrum.half.size(); ++i) {
        const double before = m_half.values[i];
        const double added = std::norm(std::complex<double>(spectrum.half[i]));
        m_half.values[i] =
            static_cast<float>(std::sqrt((before * before * (count - 1) + added) / count));
    }
}

float Magnitudes::at(int kx, int ky) const {
    const int x = ImageSpectrum::wrapped(kx, m_width);
    return x < m_half.width ? m_half.row(ImageSpectrum::wrapped(ky, height()))[x]
                            : m_half.row(ImageSpectrum::wrapped(-ky, height()))[m_width - x];
}

float Magnitudes::nearest(double fx, double fy) const {
    return at(static_cast<int>(std::lrint(fx * m_width)),
              static_cast<int>(std::lrint(fy * height())));
}

std::vector<Summit> findSummits(const Magnitudes& magnitudes, double ratio) {
    constexpr int blockSize = 32;
    constexpr std::size_t mostCandidates = 50'000;
    constexpr std::size_t mostSummits = 1000;
    const Raster& half = magnitudes.half();
    // Rounding errors have summits of their own.
    const float least = half.array().maxCoeff() * 1e-5F;
    const QRect whole(0, 0, half.width, half.height);
    std::vector<std::vector<Summit>> bands((half.height + blockSize - 1) / blockSize);
    parallelForEach(bands.size(), 16, [&](int band) {
        for (int x = 0; x < half.width; x += blockSize)
            collectCandidates(magnitudes, QRect(x, band * blockSize, blockSize, blockSize) & whole,
                              ratio, least, bands[band]);
    });
    std::vector<Summit> candidates;
    for (const std::vector<Summit>& band : bands)
        candidates.insert(candidates.end(), band.begin(), band.end());
    const auto isHigher = [](const Summit& a, const Summit& b) {
        return std::tuple(b.height, a.ky, a.kx) < std::tuple(a.height, b.ky, b.kx);
    };
    if (candidates.size() > mostCandidates) {
        std::ranges::nth_element(candidates, candidates.begin() + mostCandidates, isHigher);
        candidates.resize(mostCandidates);
    }
    std::ranges::sort(candidates, isHigher);

    // Grounds are measured a batch at a time, as noise fills the list long before its end.
    constexpr std::size_t batchSize = 2048;
    std::vector<Summit> summits;
    for (std::size_t first = 0; first < candidates.size() && summits.size() < mostSummits;
         first += batchSize) {
        const auto batch =
            std::span(candidates).subspan(first, std::min(batchSize, candidates.size() - first));
        parallelForEach(batch.size(), 256, [&](std::size_t index) {
            Summit& summit = batch[index];
            summit.ground =
                hasGroundAbove(magnitudes, summit, static_cast<float>(summit.height / ratio))
                    ? INFINITY
                    : groundLevel(magnitudes, summit.kx, summit.ky);
        });
        for (const Summit& summit : batch) {
            const auto isSame = [&](const Summit& other) {
                return coincide(summit, other, magnitudes);
            };
            if (summits.size() < mostSummits && summit.height >= ratio * summit.ground &&
                std::ranges::none_of(summits, isSame))
                summits.push_back(summit);
        }
    }
    return summits;
}

double chanceRatio(const Magnitudes& magnitudes) {
    // A bin of noise exceeds r times the median with probability 2^(-r^2). The rest allows for
    // the error of the median.
    return std::sqrt(1.15 * std::log2(static_cast<double>(magnitudes.half().values.size())) + 7);
}

double levelBeneath(const Magnitudes& coarse, std::complex<double> frequency) {
    const std::complex<double> steps[] = {frequency / std::abs(frequency), 1, {0, 1}};
    const double bin = 1.0 / std::min(coarse.width(), coarse.height());
    double highest = 0;
    for (int direction = 0; direction < 4; ++direction) {
        double lowest = std::numeric_limits<double>::infinity();
        for (const double distance : {3 * bin, 4 * bin, 6 * bin}) {
            const auto levelAt = [&](double sign) -> double {
                const auto at =
                    direction == 3
                        ? frequency * std::polar(1.0, sign * distance / std::abs(frequency))
                        : frequency + steps[direction] * (sign * distance);
                return coarse.nearest(at.real(), at.imag());
            };
            lowest = std::min(lowest, std::sqrt(levelAt(1) * levelAt(-1)));
        }
        highest = std::max(highest, lowest);
    }
    return highest;
}

float ridgeLevel(const Magnitudes& magnitudes, const Summit& summit) {
    const double radius = std::hypot(summit.kx, summit.ky);
    const std::array<std::complex<double>, 3> directions{
        {{1, 0}, {0, 1}, {summit.kx / radius, summit.ky / radius}}};
    float highest = 0;
    for (const auto direction : directions) {
        std::vector<float> along;
        for (int step = -groundReach - 2; step <= groundReach + 2; ++step) {
            const auto dx = static_cast<int>(std::lround(step * direction.real()));
            const auto dy = static_cast<int>(std::lround(step * direction.imag()));
            // In a narrow picture, steps wrap around into the summit itself.
            if (std::hypot(std::remainder(dx, magnitudes.width()),
                           std::remainder(dy, magnitudes.height())) > lobeReach + 0.5)
                along.push_back(magnitudes.at(summit.kx + dx, summit.ky + dy));
        }
        highest = std::max(highest, quantileOf(along, 0.5));
    }
    return highest;
}

} // namespace phasor
