#include "app/steps/pattern/find_patterns.h"

#include "app/data/numbers.h"
#include "app/measure/image/profiles.h"
#include "app/steps/pattern/areas.h"
#include "app/steps/pattern/notch_planner.h"
#include "app/steps/pattern/pattern_peaks.h"
#include "app/steps/pattern/stripes.h"
#include "app/steps/pattern/thresholds.h"
#include "app/steps/waves/wave_set.h"

namespace phasor {
namespace {

/// Whether two of the peaks are equally far out, and at right angles to within `skew` degrees.
bool holdsLattice(const std::vector<PatternPeak>& peaks, double skew) {
    for (const PatternPeak& a : peaks) {
        for (const PatternPeak& b : peaks) {
            const Frequency2d ratio = a.frequency / b.frequency;
            if (std::abs(std::abs(ratio) - 1) < threshold::sameSpacing &&
                std::abs(directionDegrees(ratio.real(), ratio.imag()) - 90) < skew)
                return true;
        }
    }
    return false;
}

bool liesAlong(const PatternPeak& peak, const Step& stripes) {
    const double angle = std::visit(
        Cases{[](const Level& level) { return level.what == Level::What::Rows ? 90.0 : 0.0; },
              [](const Line& line) { return line.angle; },
              [](const Wedge& wedge) { return wedge.angle; }, [](const auto&) { return 0.0; }},
        stripes.action);
    return std::abs(std::remainder(
               directionDegrees(peak.frequency.real(), peak.frequency.imag()) - angle, 180)) <
           threshold::alongStripes;
}

bool takesWholeLines(const Step& stripes) {
    const auto* level = stripes.as<Level>();
    return level != nullptr && level->shortest == 0;
}

/// On a flat floor, faint peaks in other directions are its terraces.
bool explains(const Step& stripes, const std::vector<PatternPeak>& peaks) {
    return takesWholeLines(stripes) && (!std::get<Level>(stripes.action).stripesOnly ||
                                        std::ranges::all_of(peaks, [&](const PatternPeak& peak) {
                                            return liesAlong(peak, stripes);
                                        }));
}

/// Tries the gentlest remedy first, and looks at what it leaves: fitted waves, then notches, then a
/// low-pass or a step against stripes.
class PatternSearch {
public:
    PatternSearch(Specimen specimen, Job& job)
        : m_job(job), m_specimen(std::move(specimen)), m_original(m_specimen.magnitudes(job)),
          m_left(m_original) {}

    /// For a picture in which tiles have shown a screen of this many cycles per pixel. Nothing,
    /// unless that holds its frequency over the whole picture, which text and weaves do not.
    std::vector<Step> runOnScreen(double frequency) {
        std::vector<PatternPeak> peaks = findSharpPeaks(m_specimen, m_original);
        std::vector<PatternPeak> own;
        std::ranges::copy_if(peaks, std::back_inserter(own), [&](const PatternPeak& peak) {
            return peak.clearance > threshold::aboveStripes &&
                   own.size() < threshold::mostLeaders &&
                   std::abs(std::abs(peak.frequency) / frequency - 1) < 2 * threshold::sameSpacing;
        });
        if (!holdsLattice(own, threshold::squareLattice))
            return {};
        std::vector<Step> found = run();
        const auto isSteady = [&](const Step& step) {
            const auto* wave = step.as<Wave>();
            return wave != nullptr && wave->variation < threshold::variesInDetail;
        };
        return m_descreened || (!found.empty() && std::ranges::all_of(found, isSteady))
                   ? found
                   : descreen(own, peaks);
    }

    /// That run() has dealt with, unless it was a screen or stripes.
    std::optional<Frequency2d> strongestWave() const {
        if (m_descreened || m_steps.empty() ||
            (!hasSharpPeaks() && m_steps.front().as<ImageNotch>() == nullptr))
            return std::nullopt;
        if (hasSharpPeaks())
            return m_leaders.front().frequency;
        const auto& notch = std::get<ImageNotch>(m_steps.front().action);
        for (const Summit& summit : findSummits(m_original, 3))
            if (const Frequency2d place(1.0 * summit.kx / m_original.width(),
                                        1.0 * summit.ky / m_original.height());
                distanceBetween(place, {notch.fx.value, notch.fy.value}) < notch.radius.value)
                return place;
        return std::nullopt;
    }

    bool hasSharpPeaks() const { return !m_leaders.empty(); }

    std::vector<Step> run() {
        m_job.report(0.2);
        if (const auto level = findBadLines(m_specimen))
            return {*level};
        const std::vector<PatternPeak> peaks = findSharpPeaks(m_specimen, m_original);
        std::vector<PatternPeak> leaders;
        for (const PatternPeak& peak : peaks)
            if (leaders.size() < threshold::mostLeaders &&
                peak.amplitude > (peak.clearance > threshold::sharp ? threshold::sharpLeader
                                                                    : threshold::broadLeader) *
                                     peaks.front().amplitude)
                leaders.push_back(peak);
        m_leaders = leaders;
        // Lines at levels of their own make a ridge along an axis, whose summits are no waves.
        if (!leaders.empty() && leaders.front().clearance < threshold::sharp)
            for (const Step& stripes : findStripes(m_specimen, m_original, m_job))
                if (explains(stripes, leaders))
                    return {stripes};
        subtract(leaders, threshold::trialVariation);
        m_job.report(0.5);

        std::vector<PatternPeak> broad = lingeringPeaks(m_specimen, leaders, m_job);
        std::vector<PatternPeak> followers =
            leaders.empty() ? leaders : findSharpPeaks(m_specimen, m_left, leaders);
        if (isScreen(leaders, peaks, followers, broad.size()))
            return descreen(leaders, peaks);
        if (!broad.empty() &&
            broad.front().amplitude > threshold::comparable * leaders.front().amplitude &&
            leaders.front().clearance < threshold::sharp) {
            // The waves have done so little that notches might as well do it all.
            m_steps.clear();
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
        broad.insert(m_steps.empty() ? broad.begin() : broad.end(), textures.begin(),
                     textures.end());
        broad.insert(broad.end(), followers.begin(), followers.end());
        m_job.report(0.9);
        // Stripes have summits by chance, and a real texture would pass for stripes.
        const auto isFaint = [](const PatternPeak& peak) {
            return peak.clearance < threshold::aboveStripes;
        };
        for (const Step& stripes : findStripes(m_specimen, m_left, m_job)) {
            const auto isOwn = [&](const PatternPeak& peak) { return liesAlong(peak, stripes); };
            if (takesWholeLines(stripes) ||
                (std::ranges::all_of(broad, isFaint) && std::ranges::all_of(broad, isOwn))) {
                m_steps.push_back(stripes);
                std::erase_if(broad, isOwn);
            }
        }
        if (!broad.empty()) {
            NotchPlanner planner(m_left, 0);
            addNotches(planner, broad);
        }
        return m_steps;
    }

private:
    /// Makes each peak's frequency exact, takes its wave out of the specimen, and adds its step.
    void subtract(const std::vector<PatternPeak>& peaks, int variation) {
        if (peaks.empty())
            return;
        std::vector<PixelWave> waves;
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
        for (const PixelWave& wave : waves)
            m_steps.push_back(
                {Wave{cyclesPerPixel(wave.fx), cyclesPerPixel(wave.fy), m_variation}});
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
            std::min<std::size_t>(200'000'000 / samples, steady ? 64 : threshold::mostLeaders);
        std::vector<PatternPeak> chosen;
        std::vector<PatternPeak> rest;
        for (const PatternPeak& peak : followers)
            (chosen.size() < most && (steady || peak.clearance > threshold::sharp / 2) ? chosen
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
        if (leaders.empty() || leaders.front().clearance < threshold::sharp)
            return false;
        const std::vector<Frequency2d> harmonics = harmonicsOf(leaders);
        const auto isStrongHarmonic = [&](const PatternPeak& peak) {
            return peak.amplitude > threshold::strongHarmonic * leaders.front().amplitude &&
                   std::ranges::any_of(harmonics, [&](Frequency2d harmonic) {
                       return distanceBetween(harmonic, peak.frequency) <
                              1.5 / m_specimen.shorterSide();
                   });
        };
        const bool isBold = leaders.front().amplitude > threshold::screenLike * m_specimen.contrast;
        if (m_variation >= threshold::variesInDetail &&
            holdsLattice(leaders, threshold::skewedLattice) &&
            ((isBold && lingering >= 2) || std::ranges::any_of(followers, isStrongHarmonic)))
            return true;
        return isBold && holdsLattice(leaders, threshold::squareLattice) &&
               std::ranges::any_of(peaks, isStrongHarmonic) &&
               std::ranges::none_of(followers, isStrongHarmonic);
    }

    std::vector<Step> descreen(const std::vector<PatternPeak>& leaders,
                               const std::vector<PatternPeak>& peaks) {
        m_descreened = true;
        double screen = 1;
        for (const PatternPeak& peak : leaders)
            if (peak.amplitude > threshold::fundamental * leaders.front().amplitude)
                screen = std::min(screen, std::abs(peak.frequency));
        m_steps.clear();
        NotchPlanner planner(m_original, screen);
        // Narrow notches and a gentle low-pass spare more detail than wide notches do.
        for (const PatternPeak& peak : leaders)
            if (std::abs(std::abs(peak.frequency) / screen - 1) < 2 * threshold::sameSpacing &&
                !isCovered(peak))
                m_steps.push_back({planner.addSoftNotch(peak.frequency, 0.15 * screen)});
        addNotches(planner, leaders);
        if (const auto lowPass = planner.addLowPass(0.8 * screen, 10 * leastBenefit()))
            m_steps.push_back({*lowPass});
        addNotches(planner, peaks);
        std::vector<PatternPeak> harmonics;
        for (const Frequency2d frequency : harmonicsOf(leaders))
            if (std::abs(frequency) > 0.5 * screen)
                harmonics.push_back({frequency});
        addNotches(planner, harmonics);
        return m_steps;
    }

    bool isCovered(const PatternPeak& peak) const {
        return std::ranges::any_of(m_steps, [&](const Step& step) {
            const auto* notch = step.as<ImageNotch>();
            return notch != nullptr &&
                   distanceBetween(peak.frequency, {notch->fx.value, notch->fy.value}) <
                       0.15 * notch->radius.value;
        });
    }

    void addNotches(NotchPlanner& planner, const std::vector<PatternPeak>& peaks) {
        for (const PatternPeak& peak : peaks) {
            m_job.checkCancelled();
            if (!isCovered(peak))
                if (const auto notch = planner.addNotch(peak.frequency, leastBenefit()))
                    m_steps.push_back({*notch});
        }
    }

    /// A step that removes less than this mean square does nothing that can be seen.
    double leastBenefit() const { return std::pow(threshold::invisible * m_specimen.contrast, 2); }

    Job& m_job;
    Specimen m_specimen;
    Magnitudes m_original;
    Magnitudes m_left; ///< once the waves are subtracted
    int m_variation = 0;
    std::vector<PatternPeak> m_leaders;
    bool m_descreened = false;
    std::vector<Step> m_steps;
};

std::vector<Step> confinedTo(std::vector<Step> parts, const Protection& area) {
    for (Step& part : parts)
        part.scope.protections = {area};
    return parts;
}

/// Each printed picture is searched by itself.
std::vector<Step> descreenPage(const Specimen& page, const std::vector<Screen>& screens, Job& job) {
    std::vector<Step> all;

    for (std::size_t index = 0; index < screens.size(); ++index) {
        const Screen& screen = screens[index];
        Job own = stepOf(job, index, screens.size());
        std::vector<Step> parts =
            PatternSearch({page, screen.bounds}, own).runOnScreen(screen.frequency);
        std::ranges::move(confinedTo(parts, screen.area), std::back_inserter(all));
    }
    return all;
}

} // namespace

Frequency cyclesPerPixel(double value) {
    return {std::round(value * 1e7) / 1e7 + 0.0, "/px"};
}

Frequency roughCyclesPerPixel(double value) {
    return {asShown(value, 2), "/px"};
}

std::vector<Step> findPatterns(const Image& image, int page, Job& job) {
    const Specimen whole(image, page, job);
    if (std::vector<Step> parts = descreenPage(whole, screensOnPage(whole, job), job);
        !parts.empty())
        return parts;

    QRect area = withoutMargins(whole);
    std::optional<PatternSearch> search(std::in_place, Specimen(whole, area), job);
    std::vector<Step> parts = search->run();
    const std::optional<Frequency2d> wave = parts.empty() ? std::nullopt : search->strongestWave();
    const bool isSharp = search->hasSharpPeaks();
    search.reset();
    if (const QRect own = wave ? extentOf(*wave, {whole, area}).translated(area.topLeft()) : area;
        own != area) {
        std::vector<Step> within = PatternSearch({whole, own}, job).run();
        // What repeats in one part of a photograph, and is no pure wave, is a thing in it.
        if (!within.empty() && within.front().as<Wave>() != nullptr)
            return confinedTo(within, Protection::allBut(own));
        if (isSharp)
            return {};
    }
    return area == whole.rectangle() ? parts : confinedTo(parts, Protection::allBut(area));
}

} // namespace phasor
