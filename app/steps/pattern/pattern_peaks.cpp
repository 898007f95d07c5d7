#include "app/steps/pattern/pattern_peaks.h"

#include "app/data/quantile.h"
#include "app/measure/image/rasters.h"
#include "app/steps/pattern/thresholds.h"
#include "app/steps/waves/local_wave.h"

namespace phasor {
namespace {

PatternPeak peakAt(const Magnitudes& magnitudes, const Summit& summit, double base) {
    // Exact for a wave under a Hann window. LobeFit needs phases, which several channels lack.
    const auto offset = [&](int dx, int dy) {
        const double before = magnitudes.at(summit.kx - dx, summit.ky - dy);
        const double after = magnitudes.at(summit.kx + dx, summit.ky + dy);
        return 2 * (after - before) / (before + 2 * summit.height + after);
    };
    return {{(summit.kx + offset(1, 0)) / magnitudes.width(),
             (summit.ky + offset(0, 1)) / magnitudes.height()},
            2.0 * summit.height,
            summit.height / std::max(base, summit.height * 1e-6)};
}

bool isNearAny(Frequency2d frequency, const std::vector<PatternPeak>& peaks, double reach) {
    return std::ranges::any_of(peaks, [&](const PatternPeak& peak) {
        return distanceBetween(frequency, peak.frequency) < reach;
    });
}

/// How much smoother the picture gets when a wave is subtracted, over how much rougher when it is
/// added. Roughness counts the pixels that differ more than how much they do.
///
/// A chance peak in noise gives a third. Lines of text, or rows of things, give less, as
/// subtracting their wave prints ripples on the even areas between them. A wave laid over the
/// picture gives more.
double smoothingBy(Raster& picture, Frequency2d frequency) {
    const auto amplitude =
        LocalWave(picture.plane(), frequency.real(), frequency.imag(), 1).amplitudes.front();
    const bool across = std::abs(frequency.real()) > std::abs(frequency.imag());
    const double along = across ? frequency.real() : frequency.imag();
    const int step = std::max(static_cast<int>(0.125 / std::abs(along)), 1);
    const QPoint next = across ? QPoint(step, 0) : QPoint(0, step);
    const auto change = amplitude * (std::polar(1.0, 2 * std::numbers::pi * along * step) - 1.0);
    const auto turnsAcross = carrier(frequency.real(), picture.width);
    const auto turnsDown = carrier(frequency.imag(), picture.height);
    double gained = 0;
    double lost = 0;
    for (int y = 0; y + next.y() < picture.height; y += picture.height / 256 + 1) {
        for (int x = 0; x + next.x() < picture.width; ++x) {
            const double slope = picture.row(y + next.y())[x + next.x()] - picture.row(y)[x];
            const double wave = (change * turnsAcross[x] * turnsDown[y]).real();
            gained += std::sqrt(std::abs(slope)) - std::sqrt(std::abs(slope - wave));
            lost += std::sqrt(std::abs(slope + wave)) - std::sqrt(std::abs(slope));
        }
    }
    return lost > 0 ? gained / lost : 1;
}

/// The same for a wave that keeps its phase only for a few periods: the median over small parts.
/// Textures give about 0 or more, and text or brickwork nearly -1.
double localSmoothingBy(const Raster& picture, Frequency2d frequency) {
    constexpr int across = 7;
    const int size = std::min(
        {std::max(static_cast<int>(4 / std::abs(frequency)), 24), picture.width, picture.height});
    std::vector<float> smoothings;
    for (int y = 0; y < across; ++y) {
        for (int x = 0; x < across; ++x) {
            Raster part =
                croppedRaster(picture, {(picture.width - size) * x / (across - 1),
                                        (picture.height - size) * y / (across - 1), size, size});
            smoothings.push_back(static_cast<float>(smoothingBy(part, frequency)));
        }
    }

    return quantileOf(smoothings, 0.5);
}

/// The candidates that are a pattern beyond doubt. Drops those that are the picture's subject.
std::vector<PatternPeak> certainPeaks(Specimen& specimen, std::vector<PatternPeak>& candidates,
                                      double chance, bool isPatterned) {
    std::vector<PatternPeak> certain;
    std::vector<Frequency2d> subjects;
    const auto isSubject = [&](const PatternPeak& peak) {
        return std::ranges::any_of(subjects, [&](Frequency2d subject) {
            return std::abs(std::sin(std::arg(peak.frequency / subject))) < threshold::sameRay ||
                   (std::abs(peak.frequency) < threshold::coarse &&
                    peak.clearance < threshold::aboveSubject);
        });
    };
    int trials = 0;
    for (const PatternPeak& peak : candidates) {
        if (peak.amplitude < threshold::visible * specimen.contrast || isSubject(peak))
            continue;
        const bool isBold = peak.amplitude > threshold::bold * specimen.contrast;
        const bool isClear =
            peak.clearance > (isBold ? threshold::clearIfBold : threshold::clear) * chance;
        const bool mayBeSubject =
            std::abs(peak.frequency) < threshold::coarse && certain.empty() && !isPatterned;
        // A much stronger pattern would spoil the trial. This peak has its turn once that is gone.
        const bool mayBePattern =
            isBold && peak.clearance > threshold::worthATrial &&
            (certain.empty() || peak.amplitude > threshold::comparable * certain.front().amplitude);
        const bool isGlaring = peak.amplitude > threshold::glaring * specimen.contrast &&
                               peak.clearance > threshold::asHarmonic;
        if ((isClear ? mayBeSubject : mayBePattern) && trials++ < threshold::mostTrials) {
            const double smoothing =
                smoothingBy(specimen.channelShowing(peak.frequency), peak.frequency);
            if (isClear &&
                smoothing < (peak.clearance < threshold::beyondSubject ? 0 : threshold::roughens))
                subjects.push_back(peak.frequency);
            else if (isClear ||
                     smoothing > (isGlaring ? threshold::smoothesIfGlaring : threshold::smoothes))
                certain.push_back(peak);
        } else if (isClear && !mayBeSubject) {
            certain.push_back(peak);
        }
    }
    std::erase_if(candidates, [&](const PatternPeak& peak) {
        return isSubject(peak) && !isNearAny(peak.frequency, certain, 1e-9);
    });
    return certain;
}

} // namespace

std::vector<Frequency2d> harmonicsOf(const std::vector<PatternPeak>& peaks) {
    const std::size_t count = std::min<std::size_t>(peaks.size(), 6);
    std::vector<Frequency2d> harmonics;
    for (int order = 2; order <= 4; ++order) {
        for (std::size_t a = 0; a < count; ++a) {
            harmonics.push_back(1.0 * order * peaks[a].frequency);
            for (std::size_t b = 0; b < a && (order == 2 || a < 4); ++b)
                for (int i = 1; i < order; ++i)
                    for (const double j : {order - i, i - order})
                        harmonics.push_back(1.0 * i * peaks[a].frequency + j * peaks[b].frequency);
        }
    }
    for (Frequency2d& harmonic : harmonics)
        harmonic = {std::remainder(harmonic.real(), 1), std::remainder(harmonic.imag(), 1)};
    return harmonics;
}

std::vector<PatternPeak> findSharpPeaks(Specimen& specimen, const Magnitudes& magnitudes,
                                        const std::vector<PatternPeak>& known) {
    const double bin = 1.0 / specimen.shorterSide();
    const double narrowBin = 1.0 / std::max(magnitudes.width(), magnitudes.height());
    std::vector<PatternPeak> candidates;
    for (const Summit& summit : findSummits(magnitudes, 3)) {
        const PatternPeak peak =
            peakAt(magnitudes, summit, std::max(summit.ground, ridgeLevel(magnitudes, summit)));
        if (std::hypot(summit.kx, summit.ky) >= threshold::fewestCycles &&
            peak.clearance > threshold::leastClearance &&
            peak.amplitude > threshold::leastCandidate * specimen.contrast &&
            !isNearAny(peak.frequency, known, 2.5 * narrowBin))
            candidates.push_back(peak);
    }
    const double chance = chanceRatio(magnitudes);
    const std::vector<PatternPeak> certain =
        certainPeaks(specimen, candidates, chance, !known.empty());
    if (certain.empty() && known.empty())
        return {};

    const std::vector<Frequency2d> harmonics = harmonicsOf(known.empty() ? certain : known);
    std::erase_if(candidates, [&](const PatternPeak& peak) {
        const bool standsAlone = peak.clearance > threshold::clearBesideAPattern * chance &&
                                 peak.amplitude > threshold::faint * specimen.contrast;
        const auto isHarmonic = [&](Frequency2d harmonic) {
            return distanceBetween(peak.frequency, harmonic) < std::min(bin, 0.004);
        };
        return !standsAlone && !isNearAny(peak.frequency, certain, 1e-9) &&
               !(peak.clearance > threshold::asHarmonic &&
                 std::ranges::any_of(harmonics, isHarmonic));
    });
    candidates.resize(std::min(candidates.size(), threshold::mostPeaks));
    // With the main waves gone, the picture's own regular parts can be told from fainter waves.
    int trials = 0;
    std::erase_if(candidates, [&](const PatternPeak& peak) {
        return !known.empty() && peak.clearance < threshold::aboveSubject &&
               trials++ < threshold::mostLaterTrials &&
               smoothingBy(specimen.channelShowing(peak.frequency), peak.frequency) < 0;
    });
    return candidates;
}

std::vector<PatternPeak> findTextures(const Specimen& specimen, Job& job) {
    std::vector<PatternPeak> peaks;
    for (const int size : {512, 256, 128, 64}) {
        if (5 * size > 2 * specimen.shorterSide())
            continue;
        const Magnitudes tile = specimen.typicalTile(size, job);
        for (const Summit& summit : findSummits(tile, 1.5)) {
            const Frequency2d frequency = Frequency2d(summit.kx, summit.ky) / (1.0 * size);
            const PatternPeak peak = peakAt(tile, summit, levelBeneath(tile, frequency));
            const bool isNew = std::hypot(summit.kx, summit.ky) > threshold::fewestCycles &&
                               peak.amplitude > threshold::visible * specimen.contrast &&
                               !isNearAny(peak.frequency, peaks, 2.0 / size);
            if (isNew && peak.clearance > threshold::texture &&
                peaks.size() < threshold::mostPeaks &&
                localSmoothingBy(specimen.typicalChannel(), peak.frequency) >
                    threshold::smoothesLocally)
                peaks.push_back(peak);
        }
    }
    return peaks;
}

std::vector<PatternPeak> lingeringPeaks(const Specimen& specimen,
                                        const std::vector<PatternPeak>& peaks, Job& job) {
    std::map<int, Magnitudes> tiles;
    std::vector<PatternPeak> lingering;
    for (const PatternPeak& peak : peaks) {
        const auto size = static_cast<int>(std::bit_ceil(static_cast<unsigned>(
            std::max(6 / std::abs(peak.frequency), specimen.shorterSide() > 1000 ? 64.0 : 32.0))));
        if (2 * size > specimen.shorterSide())
            continue;
        if (!tiles.contains(size))
            tiles.emplace(size, specimen.typicalTile(size, job));
        const double left = tiles.at(size).nearest(peak.frequency.real(), peak.frequency.imag());
        const double beneath = levelBeneath(tiles.at(size), peak.frequency);
        if (left > threshold::lingering * beneath &&
            2 * left > threshold::invisible * specimen.contrast)
            lingering.push_back({peak.frequency, 2 * left, left / beneath});
    }
    return lingering;
}

} // namespace phasor
