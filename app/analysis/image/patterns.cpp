#include "app/analysis/image/patterns.h"

#include "app/analysis/image/pattern/notch_planner.h"
#include "app/analysis/image/pattern/pattern_peaks.h"
#include "app/analysis/image/pattern/stripes.h"
#include "app/analysis/image/profiles.h"
#include "app/analysis/image/wave/wave_set.h"
#include "app/data/numbers.h"

namespace phasor {
namespace {

constexpr std::size_t mostLeaders = 8;
constexpr int trialVariation = 10;
constexpr double sharpClearance = 15;

/// Whether two of the peaks are equally far out, and at right angles to within `skew` degrees.
bool holdsLattice(const std::vector<PatternPeak>& peaks, double skew) {
    for (const PatternPeak& a : peaks) {
        for (const PatternPeak& b : peaks) {
            const Frequency2d ratio = a.frequency / b.frequency;
            if (std::abs(std::abs(ratio) - 1) < 0.06 &&
                std::abs(directionDegrees(ratio.real(), ratio.imag()) - 90) < skew)
                return true;
        }
    }
    return false;
}

bool liesAlong(const std::vector<PatternPeak>& peaks, const Filter& stripes) {
    const auto* line = std::get_if<Line>(&stripes.shape);
    const double angle = line != nullptr ? line->angle : std::get<Wedge>(stripes.shape).angle;
    return std::ranges::all_of(peaks, [angle](const PatternPeak& peak) {
        return std::abs(std::remainder(
                   directionDegrees(peak.frequency.real(), peak.frequency.imag()) - angle, 180)) <
               6;
    });
}

/// Tries the gentlest remedy first, and looks at what it leaves: fitted waves, then notches, then a
/// low-pass or a filter against stripes.
class PatternSearch {
public:
    PatternSearch(const Image& image, int page, Job& job)
        : m_job(job), m_specimen(image, page, job), m_original(m_specimen.magnitudes(job)),
          m_left(m_original) {}

    std::vector<Filter> run() {
        m_job.report(0.2);
        const std::vector<PatternPeak> peaks = findSharpPeaks(m_specimen, m_original);
        std::vector<PatternPeak> leaders;
        for (const PatternPeak& peak : peaks)
            if (leaders.size() < mostLeaders &&
                peak.amplitude >
                    (peak.clearance > sharpClearance ? 0.25 : 0.4) * peaks.front().amplitude)
                leaders.push_back(peak);
        subtract(leaders, trialVariation);
        m_job.report(0.5);

        std::vector<PatternPeak> broad = lingeringPeaks(m_specimen, leaders, m_job);
        std::vector<PatternPeak> followers =
            leaders.empty() ? leaders : findSharpPeaks(m_specimen, m_left, leaders);
        if (isScreen(leaders, peaks, followers, broad.size()))
            return descreen(leaders, peaks);
        if (!broad.empty() && broad.front().amplitude > 0.3 * leaders.front().amplitude &&
            leaders.front().clearance < sharpClearance) {
            // The waves have done so little that notches might as well do it all.
            m_filters.clear();
            m_left = m_original;
            broad = leaders;
        } else {
            subtractFollowers(followers, broad.empty());
            if (!broad.empty())
                broad = lingeringPeaks(m_specimen, leaders, m_job);
        }
        m_job.report(0.7);
        // A texture's peak marks its middle better than any one summit of the whole spectrum.
        const std::vector<PatternPeak> textures = findTextures(m_specimen, m_job);
        broad.insert(m_filters.empty() ? broad.begin() : broad.end(), textures.begin(),
                     textures.end());
        broad.insert(broad.end(), followers.begin(), followers.end());
        m_job.report(0.9);
        // Stripes have summits by chance, and a real texture would pass for stripes.
        const auto isFaint = [](const PatternPeak& peak) { return peak.clearance < 5; };
        if (std::ranges::all_of(broad, isFaint)) {
            if (const auto stripes = findStripes(m_specimen, m_left, m_job);
                stripes && liesAlong(broad, *stripes)) {
                m_filters.push_back(*stripes);
                return m_filters;
            }
        }
        if (!broad.empty()) {
            NotchPlanner planner(m_left, 0);
            addNotches(planner, broad);
        }
        return m_filters;
    }

private:
    /// Makes each peak's frequency exact, takes its wave out of the specimen, and adds its filter.
    void subtract(const std::vector<PatternPeak>& peaks, int variation) {
        if (peaks.empty())
            return;
        std::vector<Wave> waves;
        for (const PatternPeak& peak : peaks) {
            m_job.checkCancelled();
            const Plane plane = m_specimen.channelShowing(peak.frequency).plane();
            WaveFit fit(peak.frequency.real(), peak.frequency.imag(), 2);
            fit.fit(plane);
            const auto error = std::abs(fit.frequencyError()) < 0.5 ? fit.frequencyError() : 0;
            waves.push_back({peak.frequency.real() + error.real() / plane.width,
                             peak.frequency.imag() + error.imag() / plane.height, variation});
        }
        int needed = 0;
        for (Raster& channel : m_specimen.channels)
            needed = std::max(needed, WaveSet(waves, channel.plane(), m_job).neededDegree());
        // The highest degrees that matter are too faint to be seen alone.
        m_variation = needed < 2 ? needed : std::min(needed + 2, variation);
        for (const Wave& wave : waves)
            m_filters.push_back(
                {Sinusoid{cyclesPerPixel(wave.fx), cyclesPerPixel(wave.fy), m_variation}});
        m_specimen.measureContrast();
        m_left = m_specimen.magnitudes(m_job);
    }

    /// Subtracts the strongest of `followers` and takes them off the list. Where the pattern is not
    /// `steady`, only a few sharp ones are worth it.
    void subtractFollowers(std::vector<PatternPeak>& followers, bool steady) {
        // Each wave costs passes over the picture whenever it is applied; a notch costs nothing.
        const std::size_t samples =
            m_specimen.channels.size() * m_specimen.channels.front().values.size();
        const std::size_t most =
            std::min<std::size_t>(200'000'000 / samples, steady ? 64 : mostLeaders);
        std::vector<PatternPeak> chosen;
        std::vector<PatternPeak> rest;
        for (const PatternPeak& peak : followers)
            (chosen.size() < most && (steady || peak.clearance > sharpClearance / 2) ? chosen
                                                                                     : rest)
                .push_back(peak);
        subtract(chosen, std::clamp(m_variation, 1, 4));
        followers = rest;
    }

    /// A print screen is a lattice that carries the picture in the size of its dots. So its
    /// strength varies in detail, and it leaves harmonics or outlasts the waves. A crisp one can
    /// also pass for clipped waves, but it is square and as strong as the picture.
    bool isScreen(const std::vector<PatternPeak>& leaders, const std::vector<PatternPeak>& peaks,
                  const std::vector<PatternPeak>& followers, std::size_t lingering) const {
        if (leaders.empty() || leaders.front().clearance < sharpClearance)
            return false;
        const std::vector<Frequency2d> harmonics = harmonicsOf(leaders);
        const auto isStrongHarmonic = [&](const PatternPeak& peak) {
            return peak.amplitude > 0.035 * leaders.front().amplitude &&
                   std::ranges::any_of(harmonics, [&](Frequency2d harmonic) {
                       return distanceBetween(harmonic, peak.frequency) <
                              1.5 / m_specimen.shorterSide();
                   });
        };
        const bool isBold = leaders.front().amplitude > 0.5 * m_specimen.contrast;
        if (m_variation >= 6 && holdsLattice(leaders, 35) &&
            ((isBold && lingering >= 2) || std::ranges::any_of(followers, isStrongHarmonic)))
            return true;
        return isBold && holdsLattice(leaders, 3) && std::ranges::any_of(peaks, isStrongHarmonic) &&
               std::ranges::none_of(followers, isStrongHarmonic);
    }

    std::vector<Filter> descreen(const std::vector<PatternPeak>& leaders,
                                 const std::vector<PatternPeak>& peaks) {
        double screen = 1;
        for (const PatternPeak& peak : leaders)
            if (peak.amplitude > 0.5 * leaders.front().amplitude)
                screen = std::min(screen, std::abs(peak.frequency));
        m_filters.clear();
        NotchPlanner planner(m_original, screen);
        addNotches(planner, leaders);
        if (const auto lowPass = planner.addLowPass(0.8 * screen, 10 * leastBenefit()))
            m_filters.push_back({*lowPass});
        addNotches(planner, peaks);
        std::vector<PatternPeak> harmonics;
        for (const Frequency2d frequency : harmonicsOf(leaders))
            if (std::abs(frequency) > 0.5 * screen)
                harmonics.push_back({frequency});
        addNotches(planner, harmonics);
        return m_filters;
    }

    void addNotches(NotchPlanner& planner, const std::vector<PatternPeak>& peaks) {
        for (const PatternPeak& peak : peaks) {
            m_job.checkCancelled();
            const auto covers = [&](const Filter& filter) {
                const auto* notch = std::get_if<Spot>(&filter.shape);
                return notch != nullptr &&
                       distanceBetween(peak.frequency, {notch->fx.value, notch->fy.value}) <
                           0.15 * notch->radius.value;
            };
            if (std::ranges::none_of(m_filters, covers))
                if (const auto notch = planner.addNotch(peak.frequency, leastBenefit()))
                    m_filters.push_back({*notch});
        }
    }

    /// A filter that removes less than this mean square does nothing that can be seen.
    double leastBenefit() const { return std::pow(0.006 * m_specimen.contrast, 2); }

    Job& m_job;
    Specimen m_specimen;
    Magnitudes m_original;
    Magnitudes m_left; ///< once the waves are subtracted
    int m_variation = 0;
    std::vector<Filter> m_filters;
};

} // namespace

Frequency cyclesPerPixel(double value) {
    return {std::round(value * 1e7) / 1e7 + 0.0, "/px"};
}

Frequency roughCyclesPerPixel(double value) {
    return {asShown(value, 2), "/px"};
}

std::vector<Filter> findPatterns(const Image& image, int page, Job& job) {
    return PatternSearch(image, page, job).run();
}

} // namespace phasor
