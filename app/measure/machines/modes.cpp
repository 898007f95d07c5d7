#include "app/measure/machines/modes.h"

#include <Eigen/Dense>
#include <numeric>
#include <optional>

namespace phasor {
namespace {

struct Crest {
    std::size_t bin = 0;
    double halfWidth = 1;
    double weight = 0; ///< the output's power there
};

/// Means over `reach` bins to either side, weighted by the input's power.
std::vector<double> smoothedOver(const Response& response, std::size_t reach,
                                 const std::function<double(std::size_t)>& value) {
    const std::size_t size = response.gains.size();
    std::vector<long double> sums(size + 1);
    std::vector<long double> weights(size + 1);
    for (std::size_t k = 1; k < size; ++k) {
        sums[k + 1] = sums[k] + response.inputPower[k] * value(k);
        weights[k + 1] = weights[k] + response.inputPower[k];
    }
    std::vector<double> means(size);
    for (std::size_t k = 0; k < size; ++k) {
        const std::size_t from = k - std::min(k, reach);
        const std::size_t to = std::min(size, k + reach + 1);
        means[k] =
            weights[to] > weights[from]
                ? static_cast<double>((sums[to] - sums[from]) / (weights[to] - weights[from]))
                : 0;
    }
    return means;
}

/// Coherent crests at every breadth, the strongest first.
std::vector<Crest> crestsOf(const Response& response) {
    constexpr std::size_t most = 400;
    const std::size_t size = response.gains.size();
    std::vector<Crest> crests;
    for (std::size_t reach = 0; reach < size / 32 + 1; reach = 3 * reach + 1) {
        const auto power = smoothedOver(
            response, reach, [&](std::size_t k) { return std::norm(response.gains[k]); });
        const auto coherence =
            smoothedOver(response, reach + 1, [&](std::size_t k) { return response.coherence[k]; });
        const std::size_t step = reach + 1;
        for (std::size_t k = 3 * step; k + 3 * step < size; k += step) {
            if (coherence[k] < 0.5 || power[k] <= power[k - step] || power[k] < power[k + step])
                continue;
            // How far it is to a fall of a third, before anything higher.
            const auto fallOn = [&](std::ptrdiff_t side) {
                for (std::ptrdiff_t i = 1; i <= 12; ++i) {
                    const std::ptrdiff_t at = static_cast<std::ptrdiff_t>(k) +
                                              side * i * static_cast<std::ptrdiff_t>(step);
                    if (at < 1 || at >= std::ssize(power) || power[at] > power[k])
                        break;
                    if (power[at] < 0.66 * power[k])
                        return static_cast<double>(i) * static_cast<double>(step);
                }
                return 0.0;
            };
            if (const double fall = std::min(fallOn(-1), fallOn(1)); fall > 0)
                crests.push_back({k, fall, power[k] * response.inputPower[k]});
        }
    }
    std::ranges::sort(crests, std::greater(), &Crest::weight);
    crests.resize(std::min(crests.size(), most));
    return crests;
}

struct ModeFit {
    std::vector<Mode> modes; ///< none if the fit failed, or noise could explain it
    double noise = INFINITY; ///< the mean power that it leaves
};

/// Fits poles, over a sloping background, to what the `others` leave of the response around them.
ModeFit fitModes(const Response& response, Eigen::ArrayXcd poles, std::span<const Mode> others) {
    constexpr int rounds = 20;
    const auto last = static_cast<double>(response.gains.size() - 1);
    const Eigen::Index size = poles.size();
    for (int round = 0; round < rounds; ++round) {
        const double reach = std::max(7.0, -4 * poles.real().minCoeff());
        const double lowest = poles.imag().minCoeff();
        const auto first = static_cast<Eigen::Index>(std::max({1.0, lowest - reach, lowest / 3}));
        const auto count =
            static_cast<Eigen::Index>(std::min(last, poles.imag().maxCoeff() + reach)) - first + 1;
        if (count < 4 + 4 * size)
            return {};
        Eigen::MatrixXcd terms(count, 2 * size + 2);
        Eigen::VectorXcd values(count);
        for (Eigen::Index i = 0; i < count; ++i) {
            const auto bin = static_cast<double>(first + i);
            const double weight = std::sqrt(response.inputPower[first + i]);
            // The square of a pole's term is how that changes with the pole.
            for (Eigen::Index p = 0; p < size; ++p) {
                const std::complex<double> shape =
                    -poles[p].real() / (std::complex(0.0, bin) - poles[p]);
                terms(i, p) = weight * shape;
                terms(i, size + p) = weight * shape * shape;
            }
            terms.row(i).tail(2) << weight, weight * (bin - lowest) / reach;
            values[i] = response.gains[first + i];
            for (const Mode& other : others)
                values[i] -= other.at(bin);
            values[i] *= weight;
        }
        const Eigen::MatrixXcd spread = (terms.adjoint() * terms).inverse();
        const Eigen::VectorXcd solved = spread * (terms.adjoint() * values);
        const Eigen::ArrayXcd moves =
            solved.segment(size, size).array() / solved.head(size).array();
        if (!moves.abs().isFinite().all())
            return {};
        const double furthest = moves.abs().maxCoeff();
        const Eigen::ArrayXd widths = -poles.real();
        poles += widths * moves / (moves.abs() / 0.6).max(1);
        if (furthest > (round + 1 < rounds ? 2e-3 : 0.05))
            continue;
        ModeFit fit{.noise = (values - terms * solved).squaredNorm() /
                             static_cast<double>(count - terms.cols())};
        for (Eigen::Index p = 0; p < size; ++p) {
            const double doubt =
                std::sqrt(fit.noise * spread(size + p, size + p).real()) / std::abs(solved[p]);
            const double height = std::norm(solved[p]) * terms.col(p).squaredNorm();
            if (!(doubt < 0.15 && height > 100 * fit.noise &&
                  fit.modes.emplace_back(Mode{poles[p], widths[p] * solved[p]}).damping() < 0.3))
                return {};
        }
        return fit;
    }
    return {};
}

ModeFit fitMode(const Response& response, std::complex<double> pole, std::span<const Mode> others) {
    return fitModes(response, Eigen::ArrayXcd::Constant(1, pole), others);
}

/// Two like modes in place of one that fits far worse.
ModeFit splitIfTwo(const Response& response, ModeFit single, std::span<const Mode> others) {
    const std::complex<double> pole = single.modes.front().pole;
    const std::complex<double> half(pole.real() / 3, pole.imag());
    const std::complex<double> apart(0, 0.5 * pole.real());
    ModeFit pair;
    for (const double scale : {1.0, 0.6, 1.5})
        if (pair.modes.empty())
            pair = fitModes(response, Eigen::Array2cd(half + scale * apart, half - scale * apart),
                            others);
    if (!(pair.noise < single.noise / 4))
        return single;
    const Mode& a = pair.modes.front();
    const Mode& b = pair.modes.back();
    const double distance = std::abs(a.pole.imag() - b.pole.imag());
    const double balance = std::abs(a.at(a.bin()) / b.at(b.bin()));
    return distance > std::max(2.0, (a.width() + b.width()) / 4) && distance < -4 * pole.real() &&
                   balance > 0.25 && balance < 4
               ? pair
               : single;
}

/// Each with all the others taken away.
void refitEach(std::vector<Mode>& modes, const Response& response) {
    for (std::size_t turn = 0; turn < 4 * modes.size(); ++turn) {
        std::rotate(modes.begin(), modes.begin() + 1, modes.end());
        if (const ModeFit fit = fitMode(response, modes.front().pole, std::span(modes).subspan(1));
            !fit.modes.empty())
            modes.front() = fit.modes.front();
    }
}

} // namespace

std::vector<Mode> findModes(const Response& response, const Progress& progress) {
    constexpr std::size_t mostModes = 40;
    std::vector<Mode> modes;
    const auto isKnown = [&](double bin) {
        return std::ranges::any_of(modes, [&](const Mode& known) {
            return std::abs(known.pole.imag() - bin) < std::max(1.5, 0.6 * known.width());
        });
    };
    for (const Crest& crest : crestsOf(response)) {
        progress.checkCancelled();
        const auto bin = static_cast<double>(crest.bin);
        if (modes.size() >= mostModes || isKnown(bin))
            continue;
        ModeFit fit = fitMode(response, {-crest.halfWidth, bin}, modes);
        // A mode that is sharper than a bin has to be met closely, which its two highest bins do.
        if (const auto& gains = response.gains; fit.modes.empty() && crest.halfWidth <= 2) {
            const std::size_t next = std::abs(gains[crest.bin + 1]) > std::abs(gains[crest.bin - 1])
                                         ? crest.bin + 1
                                         : crest.bin - 1;
            const std::complex<double> pole =
                std::complex(0.0, 1.0) *
                (gains[crest.bin] * bin - gains[next] * static_cast<double>(next)) /
                (gains[crest.bin] - gains[next]);
            if (pole.real() < 0 && std::abs(pole.imag() - bin) < 2)
                fit = fitMode(response, pole, modes);
        }
        if (const Mode* mode = fit.modes.empty() ? nullptr : &fit.modes.front();
            mode != nullptr && !isKnown(mode->pole.imag()) &&
            mode->width() < 12 * crest.halfWidth &&
            std::abs(mode->pole.imag() - bin) < crest.halfWidth + mode->width() / 2 &&
            std::abs(mode->at(bin)) > 0.3 * std::abs(response.gains[crest.bin]))
            std::ranges::copy(splitIfTwo(response, fit, modes).modes, std::back_inserter(modes));
    }
    refitEach(modes, response);
    std::ranges::sort(modes, {}, &Mode::bin);
    return modes;
}

} // namespace phasor
