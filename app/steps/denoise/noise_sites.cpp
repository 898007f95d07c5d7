#include "app/steps/denoise/noise_sites.h"

#include "app/steps/denoise/method.h"

namespace phasor::denoising {
namespace {

using Square = Eigen::Matrix<float, 8, 8, Eigen::RowMajor>;

/// The band of each bin but the mean, whose place is taken by differences between blocks.
const std::array<int, bins>& bandsOfBins() {
    static const auto all = [] {
        std::array<int, bins> bands{};
        for (int bin = 0; bin < bins; ++bin) {
            const auto [v, u] = std::div(bin, 8);
            bands[bin] = static_cast<int>(std::ranges::count_if(
                std::array{0.5, 2.1, 3.7, 5.5, 7.2},
                [radius = std::hypot(u, v)](double edge) { return radius > edge; }));
        }
        return bands;
    }();
    return all;
}

struct Reading {
    Site site;
    bool isBlank = false;
    bool isFilled = false;
    double evenShare = 0; ///< of its pixels that equal their neighbour
};

Reading readSite(std::span<const Plane> channels, int left, int top) {
    const auto basis = Square::Map(cosineBasis().front().data());
    const std::array<int, bins>& bands = bandsOfBins();
    Reading reading;
    const auto grey =
        channels[channels.size() / 2].array().block<Site::side, Site::side>(top, left);
    reading.evenShare =
        (grey.leftCols<Site::side - 1>() == grey.rightCols<Site::side - 1>()).cast<double>().mean();
    for (std::size_t component = 0; component < channels.size(); ++component) {
        // Without the first pixel, an offset costs no digits.
        Eigen::Array<float, Site::side, Site::side, Eigen::RowMajor> pixels;
        pixels.setZero();
        double offset = 0;
        for (std::size_t c = 0; c < channels.size(); ++c) {
            const float share = componentShare(channels.size(), component, c);
            const float first = channels[c].row(top)[left];
            pixels +=
                share * (channels[c].array().block<Site::side, Site::side>(top, left) - first);
            offset += share * first;
        }
        std::array<double, 9> means{};
        std::array<Bands, 9> powers;
        for (Eigen::Index block = 0; block < 9; ++block) {
            const Square own = pixels.block<8, 8>(block / 3 * 8, block % 3 * 8).matrix();
            reading.isBlank |= component == 0 && own.minCoeff() == own.maxCoeff();
            const Square spectrum = basis.transpose().lazyProduct(own.lazyProduct(basis).eval());
            Bands counts = powers[block] = Bands::Zero();
            for (int bin = 0; bin < bins; ++bin) {
                powers[block][bands[bin]] +=
                    static_cast<double>(spectrum.data()[bin]) * spectrum.data()[bin];
                ++counts[bands[bin]];
            }
            powers[block] /= counts;
            means[block] = spectrum(0, 0);
        }
        Bands& own = reading.site.own.at(component) = powers[4];
        own[0] = (std::pow(means[3] + means[5] - 2 * means[4], 2) +
                  std::pow(means[1] + means[7] - 2 * means[4], 2)) /
                 12;
        Bands& around = reading.site.around.at(component) = Bands::Zero();
        for (int block = 0; block < 9; ++block)
            around += (block == 4 ? 0 : 0.125) * powers[block];
        if (component == 0)
            reading.site.brightness = offset + means[4] / 8;
    }
    return reading;
}

} // namespace

float componentShare(std::size_t count, std::size_t component, std::size_t channel) {
    constexpr float shares[3][3] = {{0.57735027F, 0.57735027F, 0.57735027F},
                                    {0.70710678F, 0, -0.70710678F},
                                    {0.40824829F, -0.81649658F, 0.40824829F}};
    return count == 3 ? shares[component][channel] : static_cast<float>(component == channel);
}

std::vector<Site> sitesOf(std::span<const Plane> channels, const QRect& area,
                          const IsFilled& isFilled) {
    constexpr double mostSites = 12000;
    // An odd step meets the blocks of a JPEG in every position.
    const int step =
        std::max(static_cast<int>(std::sqrt(area.width() / mostSites * area.height())), 2) | 1;
    std::vector<QPoint> corners;
    for (int y = area.top(); y + Site::side <= area.bottom() + 1; y += step)
        for (int x = area.left(); x + Site::side <= area.right() + 1; x += step)
            corners.emplace_back(x, y);
    std::vector<Reading> readings(corners.size());
    parallelForEach(corners.size(), 256, [&](std::size_t index) {
        if (isFilled && isFilled({corners[index] + QPoint(8, 8), QSize(8, 8)}))
            readings[index].isFilled = true;
        else
            readings[index] = readSite(channels, corners[index].x(), corners[index].y());
    });
    std::erase_if(readings, std::mem_fn(&Reading::isFilled));

    // Where most is blank, what is left may be a noisy specimen, or else the lines of a drawing.
    const bool isMostlyBlank =
        2 * std::ranges::count_if(readings, &Reading::isBlank) > std::ssize(readings);
    std::vector<Site> sites;
    for (const Reading& reading : readings)
        if (!reading.isBlank && (!isMostlyBlank || reading.evenShare < 0.25))
            sites.push_back(reading.site);
    return 200 * sites.size() < readings.size() ? std::vector<Site>() : sites;
}

} // namespace phasor::denoising
