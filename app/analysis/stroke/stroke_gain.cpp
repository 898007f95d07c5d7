#include "app/analysis/stroke/stroke_gain.h"

#include <algorithm>

namespace phasor {

std::vector<double> strokeGains(const Recipe& recipe, const Sampling& sampling, NoiseEdge edge,
                                std::size_t highest) {
    std::vector<double> gains(highest + 1, 1.0);
    for (const Filter& filter : recipe.filters) {
        const auto* band = std::get_if<Band>(&filter.shape);
        if (band == nullptr || !filter.enabled)
            continue;
        const BandGain bandGain(*band, sampling);
        const bool automatic = band->automatic && band->type == Band::Type::LowPass;
        for (std::size_t k = 0; k <= highest; ++k) {
            const auto harmonic = static_cast<double>(k);
            const double pastEdge = std::max(0.0, harmonic - edge.lastClear);
            gains[k] *= filter.finish(automatic ? band->rolloff.lowPassGain(pastEdge, edge.width())
                                                : bandGain(harmonic));
        }
    }
    return gains;
}

double passBandwidth(std::span<const double> gains) {
    double area = -gains[0] / 2;
    double lowest = 1;
    for (const double gain : gains) {
        lowest = std::min(lowest, gain);
        area += lowest;
    }
    return area;
}

} // namespace phasor
