#include "app/steps/pattern/notch_planner.h"

#include "app/data/quantile.h"
#include "app/measure/image/profiles.h"
#include "app/measure/image/rasters.h"
#include "app/steps/pattern/find_patterns.h"
#include "gpu/masks/mask_program.h"

namespace phasor {
namespace {

constexpr int mostCellsAcross = 256;
constexpr double ringsPerCycle = 100;
constexpr int rayCount = 60;

} // namespace

double rejectionAt(double distance, double softness) {
    return gpu::masks::edgeProfile(distance * distance, softness);
}

double NotchPlanner::Cell::benefitOf(double rejection, bool holdsPattern) const {
    const double picture = holdsPattern ? own : power;
    const auto errorAt = [&](double kept) {
        return (1 - kept) * (1 - kept) * picture + kept * kept * (power - picture);
    };
    return errorAt(gain) - errorAt(gain * (1 - rejection));
}

NotchPlanner::NotchPlanner(const Magnitudes& magnitudes, double screen) {
    gather(magnitudes);
    estimateOwnPower(screen);
}

void NotchPlanner::gather(const Magnitudes& magnitudes) {
    constexpr double hannBandwidth = 1.5 * 1.5; // bins
    const Raster& half = magnitudes.half();
    const int binsAcross = (magnitudes.width() + mostCellsAcross - 1) / mostCellsAcross;
    const int binsDown = (half.height + mostCellsAcross - 1) / mostCellsAcross;
    m_columns = (half.width + binsAcross - 1) / binsAcross;
    m_rows = (half.height + binsDown - 1) / binsDown;
    m_smallestRadius = 1.5 / std::min({magnitudes.width(), half.height, 2 * mostCellsAcross});
    m_cells.resize(static_cast<std::size_t>(m_columns) * m_rows);
    for (int y = 0; y < half.height; ++y) {
        const int ky = y - half.height / 2;
        const float* row = half.row(ImageSpectrum::wrapped(ky, half.height));
        for (int x = 0; x < half.width; ++x) {
            const double copies = x == 0 || 2 * x == magnitudes.width() ? 1 : 2;
            const double power = copies * row[x] * row[x] / hannBandwidth + 1e-100;
            Cell& cell = m_cells[y / binsDown * m_columns + x / binsAcross];
            cell.power += power;
            cell.frequency +=
                power * Frequency2d(1.0 * x / magnitudes.width(), 1.0 * ky / half.height);
        }
    }
    for (Cell& cell : m_cells)
        cell.frequency /= cell.power;
}

std::vector<float> NotchPlanner::smoothedPowers() const {
    constexpr int reach = 2;
    std::vector<float> smooth;
    for (int y = 0; y < m_rows; ++y) {
        for (int x = 0; x < m_columns; ++x) {
            double sum = 0;
            int count = 0;
            for (int v = std::max(y - reach, 0); v <= std::min(y + reach, m_rows - 1); ++v)
                for (int u = std::max(x - reach, 0); u <= std::min(x + reach, m_columns - 1);
                     ++u, ++count)
                    sum += m_cells[v * m_columns + u].power;
            smooth.push_back(static_cast<float>(std::log(sum / count)));
        }
    }
    return smooth;
}

void NotchPlanner::estimateOwnPower(double screen) {
    const std::vector<float> levels = smoothedPowers();
    const auto ringOf = [](const Cell& cell) {
        return static_cast<std::size_t>(std::abs(cell.frequency) * ringsPerCycle);
    };
    const auto rayOf = [](const Cell& cell) {
        return std::lround(directionDegrees(cell.frequency.real(), cell.frequency.imag()) *
                           rayCount / 180) %
               rayCount;
    };
    std::vector<std::vector<float>> rings(static_cast<std::size_t>(ringsPerCycle));
    for (std::size_t i = 0; i < m_cells.size(); ++i)
        rings[ringOf(m_cells[i])].push_back(levels[i]);
    std::vector<float> envelope;
    for (std::vector<float>& ring : rings) {
        const float before = envelope.empty() ? std::numeric_limits<float>::max() : envelope.back();
        envelope.push_back(ring.empty() ? before : std::min(before, quantileOf(ring, 0.35)));
    }
    // Edges raise their direction at every frequency, and a pattern only at a few.
    std::vector<std::vector<float>> rays(rayCount);
    for (std::size_t i = 0; i < m_cells.size(); ++i)
        if (ringOf(m_cells[i]) >= 3)
            rays[rayOf(m_cells[i])].push_back(levels[i] - envelope[ringOf(m_cells[i])]);
    std::array<float, rayCount> raised{};
    std::ranges::transform(rays, raised.begin(), [&](std::vector<float>& ray) {
        return std::max(quantileOf(ray, screen > 0 ? 0.2 : 0.5), 0.0F);
    });

    const auto knee = static_cast<std::size_t>(0.5 * screen * ringsPerCycle);
    for (std::size_t ring = knee + 1; knee > 0 && ring < envelope.size(); ++ring)
        envelope[ring] = std::min<float>(
            envelope[ring], envelope[knee] - 1.5 * std::log((ring + 0.5) / (knee + 0.5)));
    for (Cell& cell : m_cells)
        cell.own =
            1.2 * std::exp(static_cast<double>(envelope[ringOf(cell)] + raised.at(rayOf(cell))));
}

std::optional<ImageNotch> NotchPlanner::addNotch(Frequency2d centre, double least) {
    const double widest = 0.45 * std::abs(centre);
    std::vector<std::pair<double, Cell*>> nearby;
    for (Cell& cell : m_cells)
        if (const double distance = distanceBetween(cell.frequency, centre); distance < 2 * widest)
            nearby.emplace_back(distance, &cell);
    const auto benefitOf = [&](double radius, double softness) {
        double sum = 0;
        for (const auto& [distance, cell] : nearby)
            if (distance < 2.5 * radius)
                sum += cell->benefitOf(rejectionAt(distance / radius, softness),
                                       distance * distance < std::norm(cell->frequency));
        return sum;
    };
    double best = 0;
    double bestRadius = 0;
    double bestSoftness = 1;
    // A softer notch reaches further, and none may reach the picture's broad tones.
    for (const auto& [softness, share] :
         {std::pair(1.0, 0.62), std::pair(0.7, 0.9), std::pair(0.5, 1.0)}) {
        for (int step = 0; m_smallestRadius * std::pow(1.2, step) < share * widest; ++step) {
            const double radius = m_smallestRadius * std::pow(1.2, step);
            const double benefit = benefitOf(radius, softness);
            if (benefit > best)
                std::tie(best, bestRadius, bestSoftness) = std::tuple(benefit, radius, softness);
            // Beyond a dip, a maximum would belong to a neighbour.
            if (benefit < 0.9 * best && step > 5)
                break;
        }
    }
    if (best <= least)
        return std::nullopt;
    return addSoftNotch(centre, bestRadius, bestSoftness);
}

ImageNotch NotchPlanner::addSoftNotch(Frequency2d centre, double radius, double softness) {
    for (Cell& cell : m_cells)
        if (const double distance = distanceBetween(cell.frequency, centre); distance < 4 * radius)
            cell.gain *= 1 - rejectionAt(distance / radius, softness);
    return {cyclesPerPixel(centre.real()), cyclesPerPixel(centre.imag()),
            roughCyclesPerPixel(radius), softness};
}

std::optional<Band> NotchPlanner::addLowPass(double lowest, double least) {
    std::optional<Band> best;
    for (const Rolloff& rolloff : {Rolloff(), Rolloff{Rolloff::Curve::Gaussian}}) {
        for (int step = 0; lowest * std::pow(1.1, step) < 0.6; ++step) {
            const double cutoff = lowest * std::pow(1.1, step);
            double benefit = 0;
            for (const Cell& cell : m_cells)
                benefit +=
                    cell.benefitOf(1 - rolloff.lowPassGain(std::abs(cell.frequency), cutoff), true);
            if (benefit > least) {
                least = benefit;
                best = Band{.type = Band::Type::LowPass,
                            .high = roughCyclesPerPixel(cutoff),
                            .rolloff = rolloff};
            }
        }
    }
    if (best)
        for (Cell& cell : m_cells)
            cell.gain *= best->rolloff.lowPassGain(std::abs(cell.frequency), best->high.value);
    return best;
}

} // namespace phasor
