#include "app/steps/pattern/stripes.h"

#include "app/data/quantile.h"
#include "app/measure/image/rasters.h"
#include "app/steps/pattern/find_patterns.h"
#include "app/steps/pattern/notch_planner.h"

namespace phasor {
namespace {

constexpr double degree = std::numbers::pi / 180;

/// The mean log magnitude along a ray, between two radii.
double rayLevel(const Magnitudes& magnitudes, double degrees, double from, double to) {
    constexpr int samples = 300;
    double sum = 0;
    for (int i = 0; i < samples; ++i) {
        const auto point = std::polar(std::lerp(from, to, 1.0 * i / samples), -degrees * degree);
        sum += std::log(magnitudes.nearest(point.real(), point.imag()) + 1e-30);
    }
    return sum / samples;
}

/// One bin, across a ridge.
double binAcross(const Magnitudes& magnitudes, double degrees) {
    return std::hypot(std::sin(degrees * degree) / magnitudes.width(),
                      std::cos(degrees * degree) / magnitudes.height());
}

/// The middle of the ridge's upper part, whose very crest may be missing if the stripes' means were
/// taken out before. It is put on an axis if the ridge is too broad to say otherwise.
double ridgeDirection(const Magnitudes& magnitudes, double rough, double top) {
    constexpr double reach = 14;
    const double step = std::min(binAcross(magnitudes, rough) / top / degree / 3, 0.25);
    const auto steps = static_cast<int>(reach / step);
    std::vector<float> levels;
    for (int i = -steps; i <= steps; ++i)
        levels.push_back(
            static_cast<float>(rayLevel(magnitudes, rough + i * step, 0.1 * top, top)));
    std::vector<float> sorted = levels;
    const double threshold = (quantileOf(sorted, 0.4) + std::ranges::max(levels)) / 2;
    double weight = 1e-30;
    double moment = 0;
    double width = 0;
    for (int i = -steps; i <= steps; ++i) {
        const double excess = std::max(levels[i + steps] - threshold, 0.0);
        weight += excess;
        moment += excess * i * step;
        width += excess > 0 ? step : 0;
    }
    const double middle = rough + moment / weight;
    const double axis = 90 * std::round(middle / 90);
    return std::abs(middle - axis) < 0.3 * width ? axis : middle;
}

/// The power of stripes and of the picture around a ridge, in bands along it and steps across it.
class RidgeSurvey {
public:
    RidgeSurvey(const Magnitudes& magnitudes, const Magnitudes& unedged, double degrees,
                double top) {
        const double bin = binAcross(magnitudes, degrees);
        const double lowest = 2 * binAcross(magnitudes, degrees + 90);
        const double farthest = std::max(0.25 * top, 10 * bin);
        for (double across = 0; across < farthest;) {
            m_steps.push_back(across);
            across += std::max(bin / 2, 0.15 * across);
        }
        for (int band = 0; 0.5 * std::pow(bandRatio, -band - 1) > lowest; ++band)
            m_bands.push_back(
                measureBand(magnitudes, unedged, degrees, 0.5 * std::pow(bandRatio, -band)));
        spareOwnRidge();
    }

    /// How far a filter lowers the squared error. `rejection` takes frequencies along and across.
    double benefitOf(const std::function<double(double, double)>& rejection) const {
        double sum = 0;
        for (const Stretch& band : m_bands) {
            for (std::size_t i = 0; i + 1 < m_steps.size(); ++i) {
                const double taken = rejection(band.along, m_steps[i]);
                const double width = (m_steps[i + 1] - m_steps[i > 0 ? i - 1 : 0]) / 2;
                sum += band.along * width *
                       (2 * taken * band.stripes[i] - taken * taken * band.power[i]);
            }
        }
        return sum;
    }

private:
    static constexpr double bandRatio = std::numbers::sqrt2;

    struct Stretch {
        double along = 0;
        std::vector<double> power;
        std::vector<double> stripes;
        double ground = 0;

        double excess() const { return std::reduce(stripes.begin(), stripes.end()); }
    };

    std::vector<double> powersAcross(const Magnitudes& magnitudes, double degrees,
                                     double to) const {
        constexpr int samples = 200;
        const auto turn = std::polar(1.0, -degrees * degree);
        std::vector<double> powers;
        for (const double across : m_steps) {
            double sum = 0;
            for (int i = 0; i < samples; ++i) {
                const auto point =
                    turn * std::complex(std::lerp(to / bandRatio, to, 1.0 * i / samples),
                                        i % 2 == 0 ? across : -across);
                sum += std::pow(magnitudes.nearest(point.real(), point.imag()), 2);
            }
            powers.push_back(sum / samples);
        }
        return powers;
    }

    Stretch measureBand(const Magnitudes& magnitudes, const Magnitudes& unedged, double degrees,
                        double to) const {
        Stretch band{to / std::sqrt(bandRatio), powersAcross(magnitudes, degrees, to),
                     powersAcross(unedged, degrees, to)};
        // The picture's own power falls with the distance from the origin.
        const auto fall = [&](std::size_t i) {
            return 1 / (1 + std::pow(m_steps[i] / band.along, 2));
        };
        for (std::size_t i = m_steps.size() - 5; i < m_steps.size(); ++i)
            band.ground += band.stripes[i] / fall(i) / 5;
        // Fine stripes show in calm areas, while the fine detail that goes with them hides in busy
        // ones.
        const double conspicuousness = std::clamp(band.along / 0.05, 1.0, 3.0);
        for (std::size_t i = 0; i < m_steps.size(); ++i)
            band.stripes[i] =
                std::clamp(conspicuousness * (band.stripes[i] - 1.2 * band.ground * fall(i)), 0.0,
                           band.power[i]);
        return band;
    }

    /// What is left of straight edges makes a ridge too, which rises more steeply towards the
    /// origin
    /// than that of stripes. So below the band where they stand out most, their rise is limited.
    void spareOwnRidge() {
        const auto clearest = std::ranges::max_element(m_bands, {}, [](const Stretch& band) {
            return band.excess() / (band.ground + 1e-100);
        });
        constexpr double growth = 2.2;
        for (auto band = clearest; band != m_bands.end() && band + 1 != m_bands.end(); ++band)
            for (std::size_t i = 0; i < m_steps.size(); ++i)
                band[1].stripes[i] = std::min(growth * band->stripes[i], band[1].stripes[i]);
    }

    std::vector<double> m_steps;
    std::vector<Stretch> m_bands; ///< from high frequencies to low
};

} // namespace

std::optional<Step> stripeFilter(const Magnitudes& magnitudes, const Magnitudes& unedged,
                                 double degrees, double top) {
    const double angle =
        std::round(std::fmod(ridgeDirection(unedged, degrees, top) + 180, 180) * 100) / 100;
    const RidgeSurvey survey(magnitudes, unedged, angle, top);
    const double narrowest = 0.6 * binAcross(magnitudes, angle);
    std::optional<Step> best;
    double bestBenefit = 0;
    for (int fromStep = 0; fromStep < 12; ++fromStep) {
        const double from = 0.18 * top * std::pow(1.3, -fromStep);
        const auto consider = [&](const Action& shape,
                                  const std::function<double(double, double)>& profile) {
            const double benefit = survey.benefitOf([&](double along, double across) {
                return profile(along, across) *
                       (1 - rejectionAt(std::hypot(along, across) / from, 0.5));
            });
            if (benefit > bestBenefit)
                std::tie(best, bestBenefit) = std::pair(Step{shape}, benefit);
        };
        for (int step = 0; step < 24; ++step) {
            const double halfWidth = narrowest * std::pow(1.25, step);
            const double opening = std::round(10 * std::pow(1.16, step)) / 10;
            consider(Line{angle, roughCyclesPerPixel(halfWidth), roughCyclesPerPixel(from), 1},
                     [&](double, double across) { return rejectionAt(across / halfWidth, 1); });
            consider(Wedge{angle, opening, roughCyclesPerPixel(from), 0.5}, [&](double along,
                                                                                double across) {
                return rejectionAt(std::atan2(across, along) / (opening * degree / 2), 0.5);
            });
        }
    }
    return best;
}

} // namespace phasor
