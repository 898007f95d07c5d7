#include "app/steps/hum/hum_search.h"

#include "app/data/quantile.h"
#include "app/steps/hum/hum_smoothing.h"

#include <numbers>

namespace phasor {
namespace {

// Offsets are shares of the nominal frequency.
constexpr double nearNominal = 0.006;
constexpr double clearHarmonic = 5; ///< noise scores 1

/// The likeliest course of the hum through windows that overlap by three quarters.
struct Course {
    Eigen::Index window = 0;
    Eigen::Index stride = 1;
    Eigen::ArrayXd offsets;
    Eigen::ArrayXXd scores; ///< by window and harmonic
    Eigen::ArrayXd totals;
    double chance = 0; ///< the total that noise stays under

    bool lasts(double share) const {
        return quantileOf(std::vector(totals.begin(), totals.end()), 1 - share) > chance;
    }
    /// For about five seconds of the mains, or three if several harmonics are clear.
    bool hasRun() const {
        int faint = 0;
        int clear = 0;
        return std::ranges::any_of(totals, [&](double total) {
            faint = total > 12 ? faint + 1 : 0;
            clear = total > 30 ? clear + 1 : 0;
            return faint >= 13 || clear >= 7;
        });
    }
};

/// By Viterbi's algorithm, with a cost for each change of column.
std::vector<Eigen::Index> bestPath(const Eigen::ArrayXXf& gains) {
    const Eigen::Index columns = gains.cols();
    const Eigen::ArrayXd places =
        Eigen::ArrayXd::LinSpaced(columns, 0, static_cast<double>(columns - 1));
    Eigen::ArrayXXi from(gains.rows(), columns);
    // Where the frames cannot tell frequencies apart, the nominal one is the likeliest.
    Eigen::ArrayXd best = -1e-4 * (places - places.mean()).square();
    for (Eigen::Index row = 0; row < gains.rows(); ++row) {
        const Eigen::ArrayXd before = best;
        for (Eigen::Index c = 0; c < columns; ++c)
            best[c] = gains(row, c) +
                      (before - 0.25 * (places - places[c]).square()).maxCoeff(&from(row, c));
    }
    std::vector<Eigen::Index> path(gains.rows());
    best.maxCoeff(&path.back());
    for (Eigen::Index row = gains.rows() - 1; row > 0; --row)
        path[row - 1] = from(row, path[row]);
    return path;
}

Course courseOf(const Harmonics& harmonics, double cyclesPerFrame, Eigen::Index window,
                double reach, const Job& job) {
    constexpr double mostScore = 20; // so that no one line outweighs a family
    const Eigen::Index frames = harmonics.values.rows();
    const Eigen::Index count = harmonics.values.cols();
    window = std::min(window, frames);
    Course course{window, std::max<Eigen::Index>(1, window / 4)};
    const Eigen::Index windows = (frames - window) / course.stride + 1;
    const double step =
        1 / (16 * cyclesPerFrame * static_cast<double>(std::max<Eigen::Index>(window, 32)));
    const auto side = static_cast<Eigen::Index>(reach / step);

    std::vector<Eigen::ArrayXXf> scores(count, Eigen::ArrayXXf(windows, 2 * side + 1));
    parallelForEach(count, 1, [&](std::size_t harmonic) {
        const auto k = static_cast<Eigen::Index>(harmonic);
        const Eigen::ArrayXd powers =
            harmonics.values.col(k).abs2().cast<double>() + harmonics.floor.col(k).cast<double>();
        const Eigen::ArrayXd weights = steadied(powers).inverse();
        const Eigen::MatrixXcd turns = Eigen::MatrixXcd::NullaryExpr(
            2 * side + 1, window, [&](Eigen::Index row, Eigen::Index frame) {
                return std::polar(1.0, -2 * std::numbers::pi * step * cyclesPerFrame *
                                           static_cast<double>((row - side) * frame * (k + 1)));
            });
        for (Eigen::Index w = 0; w < windows; ++w) {
            job.checkCancelled();
            const auto within = Eigen::seqN(w * course.stride, window);
            const Eigen::VectorXcd weighted =
                harmonics.values.col(k)(within).cast<std::complex<double>>() * weights(within);
            const Eigen::ArrayXd coherent =
                (turns * weighted).array().abs2() /
                (weights(within).sum() * (weights(within) * powers(within)).sum());
            scores[k].row(w) = (-static_cast<double>(std::max<Eigen::Index>(window - 1, 3)) / 1.3 *
                                (1 - coherent).max(1e-12).log())
                                   .cast<float>();
        }
    });
    Eigen::ArrayXXf gains = Eigen::ArrayXXf::Zero(windows, 2 * side + 1);
    Eigen::ArrayXXf totals = gains;
    for (const Eigen::ArrayXXf& score : scores) {
        totals += (score.min(mostScore) - 2).max(0);
        gains += 0.1F * (score - mostScore).max(0); // A clear line still has a best frequency.
    }
    const std::vector<Eigen::Index> path = bestPath(gains + totals);
    course.offsets = Eigen::ArrayXd::NullaryExpr(
        windows, [&](Eigen::Index w) { return step * static_cast<double>(path[w] - side); });
    course.totals =
        Eigen::ArrayXd::NullaryExpr(windows, [&](Eigen::Index w) { return totals(w, path[w]); });
    course.scores = Eigen::ArrayXXd::NullaryExpr(
        windows, count, [&](Eigen::Index w, Eigen::Index k) { return scores[k](w, path[w]); });
    course.chance = 6 + 8 / std::sqrt(static_cast<double>(frames) / static_cast<double>(window));
    return course;
}

/// Its mean frequency, if the course is that of a hum.
std::optional<double> humAlong(const Course& course, const HumFrames& frames, double reach) {
    std::vector<Eigen::Index> present;
    for (Eigen::Index w = 0; w < course.totals.size(); ++w)
        if (course.totals[w] > course.chance)
            present.push_back(w);
    if (!course.lasts(0.75) && !(course.window <= 32 && course.hasRun()))
        return std::nullopt;
    const auto usual = [&](const Eigen::ArrayXd& values) {
        const Eigen::ArrayXd some = values(present);
        return medianOf(std::vector(some.begin(), some.end()));
    };
    const double offset = course.offsets(present).mean();
    Eigen::Array<bool, Eigen::Dynamic, 1> isClear(course.scores.cols());
    for (Eigen::Index k = 0; k < isClear.size(); ++k)
        isClear[k] = usual(course.scores.col(k)) > clearHarmonic;
    // A line at a multiple is as likely a note, unless it is right on the grid.
    const bool isPlausible =
        std::abs(offset) <= (isClear.count() > 1 || isClear[0] ? nearNominal : nearNominal / 1.5)
            ? isClear.count() > 4 || isClear.head(std::min<Eigen::Index>(3, isClear.size())).any()
            : isClear[0] && course.lasts(0.9) && std::abs(offset) < 0.96 * reach;
    if (!isPlausible)
        return std::nullopt;

    return frames.cyclesPerSample() * (1 + offset);
}

Eigen::ArrayXd trackAlong(const Course& course, const HumFrames& frames) {
    Eigen::ArrayXd track(frames.count());
    double phase = 0;
    for (Eigen::Index frame = 0; frame < frames.count(); ++frame) {
        const Eigen::Index last = course.offsets.size() - 1;
        const double place = std::clamp(static_cast<double>(2 * frame - course.window) / 2 /
                                            static_cast<double>(course.stride),
                                        0.0, static_cast<double>(last));
        const auto left = static_cast<Eigen::Index>(place);
        phase += 2 * std::numbers::pi * frames.cyclesPerFrame() *
                 std::lerp(course.offsets[left], course.offsets[std::min(left + 1, last)],
                           place - static_cast<double>(left));
        track[frame] = phase;
    }
    return track;
}

} // namespace

std::optional<FoundHum> searchForHum(const HumFrames& frames, bool isSound, Job& job) {
    if (frames.count() == 0)
        return std::nullopt;
    const int count = static_cast<int>(std::clamp(0.495 / frames.cyclesPerSample(), 1.0, 8.0));
    const Harmonics harmonics = frames.measure(Eigen::ArrayXd::Zero(frames.count()), count, job);
    // Short windows follow a hum that wanders, and long ones show one that is faint.
    constexpr double wide = 0.032;
    constexpr double narrow = 0.005;
    const Course quick = courseOf(harmonics, frames.cyclesPerFrame(), 32, wide, job);
    if (const auto frequency = humAlong(quick, frames, isSound ? 0.0125 : wide))
        return FoundHum{*frequency, trackAlong(quick, frames)};
    const Course slow = courseOf(harmonics, frames.cyclesPerFrame(), 256, narrow, job);
    const auto frequency = humAlong(slow, frames, narrow);
    if (!frequency)
        return std::nullopt;
    return FoundHum{
        *frequency,
        trackAlong(quick.lasts(0.75) && std::abs(quick.offsets.mean()) < narrow ? quick : slow,
                   frames)};
}

} // namespace phasor
