#include "app/measure/image/profiles.h"

namespace phasor {
namespace {

/// `slotOf(fx, fy)` gives a bin's place among `count`, or a negative number to leave it out.
template <class SlotOf>
SpectrumProfile gatherProfile(const ImageSpectrum& spectrum, int count, double step,
                              SlotOf slotOf) {
    std::vector<double> sums(count);
    std::vector<double> bins(count);
    std::vector<double> maxima(count);
    for (int y = 0; y < spectrum.height; ++y) {
        const double fy = static_cast<double>(spectrum.rowBin(y)) / spectrum.height;
        for (int x = 0; x < spectrum.halfWidth(); ++x) {
            const int slot = slotOf(static_cast<double>(x) / spectrum.width, fy);
            if (slot < 0)
                continue;
            const double copies = x == 0 || 2 * x == spectrum.width ? 1 : 2;
            const double magnitude = magnitudeOf(spectrum.stored(x, y));
            sums[slot] += copies * magnitude;
            bins[slot] += copies;
            maxima[slot] = std::max(maxima[slot], magnitude);
        }
    }
    SpectrumProfile profile;
    for (int slot = 0; slot < count; ++slot) {
        if (bins[slot] == 0)
            continue;
        profile.position.push_back(slot * step);
        profile.mean.push_back(sums[slot] / bins[slot]);
        profile.maximum.push_back(maxima[slot]);
    }
    return profile;
}

} // namespace

SpectrumProfile radialProfile(const ImageSpectrum& spectrum) {
    const int side = std::max(spectrum.width, spectrum.height);
    return gatherProfile(spectrum, side + 1, 1.0 / side, [side](double fx, double fy) {
        return static_cast<int>(std::lrint(std::sqrt(fx * fx + fy * fy) * side));
    });
}

SpectrumProfile angularProfile(const ImageSpectrum& spectrum) {
    constexpr int sectors = 180;
    const double inner = std::min(8.0 / std::min(spectrum.width, spectrum.height), 0.1);
    return gatherProfile(spectrum, sectors, 1, [inner](double fx, double fy) {
        const double squared = fx * fx + fy * fy;
        if (squared < inner * inner || squared > 0.25)
            return -1;
        return static_cast<int>(std::lrint(directionDegrees(fx, fy))) % sectors;
    });
}

Table profileTable(const SpectrumProfile& profile, const QString& positionName) {
    return {.columns = {TableColumn::of(positionName, profile.position),
                        TableColumn::of("mean magnitude", profile.mean, true),
                        TableColumn::of("greatest magnitude", profile.maximum, true)},
            .rows = profile.position.size()};
}

double directionDegrees(double fx, double fy) {
    const double degrees = std::atan2(-fy, fx) * 180 / std::numbers::pi;
    return degrees < 0 ? degrees + 180 : degrees >= 180 ? 0 : std::abs(degrees);
}

} // namespace phasor
