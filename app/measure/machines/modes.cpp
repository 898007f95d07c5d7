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

/// Fits one pole, over a sloping background, to what the `others` leave of the response around it.
std::optional<Mode> fitMode(const Response& response, std::complex<double> pole,
                            std::span<const Mode> others) {
    constexpr int rounds = 14;
    const auto last = static_cast<double>(response.gains.size() - 1);
    for (int round = 0; round < rounds; ++round) {
        const double reach = std::max(7.0, -4 * pole.real());
        const auto first =
            static_cast<Eigen::Index>(std::max({1.0, pole.imag() - reach, pole.imag() / 3}));
        const auto count =
            static_cast<Eigen::Index>(std::min(last, pole.imag() + reach)) - first + 1;
        if (count < 8)
            return std::nullopt;
        Eigen::MatrixX4cd terms(count, 4);
        Eigen::VectorXcd values(count);
        for (Eigen::Index i = 0; i < count; ++i) {
            const auto bin = static_cast<double>(first + i);
            const double weight = std::sqrt(response.inputPower[first + i]);
            const std::complex<double> shape = -pole.real() / (std::complex(0.0, bin) - pole);
            terms.row(i) << weight * shape, weight * shape * shape, weight,
                weight * (bin - pole.imag()) / reach;
            values[i] = response.gains[first + i];
            for (const Mode& other : others)
                values[i] -= other.at(bin);
            values[i] *= weight;
        }
        // The second term is how the first changes with the pole.
        const Eigen::Matrix4cd spread = (terms.adjoint() * terms).inverse();
        const Eigen::Vector4cd solved = spread * (terms.adjoint() * values);
        const std::complex<double> move = solved[1] / solved[0];
        if (!std::isfinite(std::abs(move)))
            return std::nullopt;
        if (std::abs(move) < 2e-3 || (round + 1 == rounds && std::abs(move) < 0.05)) {
            const double noise =
                (values - terms * solved).squaredNorm() / static_cast<double>(count - 4);
            const double doubt = std::sqrt(noise * spread(1, 1).real()) / std::abs(solved[0]);
            const Mode mode{pole - pole.real() * move, -pole.real() * solved[0]};
            const double height = std::norm(solved[0]) * terms.col(0).squaredNorm();
            return doubt < 0.15 && height > 100 * noise && mode.damping() < 0.3
                       ? std::optional(mode)
                       : std::nullopt;
        }
        pole -= pole.real() * move / std::max(1.0, std::abs(move) / 0.6);
    }
    return std::nullopt;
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
        if (modes.size() == mostModes || isKnown(bin))
            continue;
        std::optional<Mode> mode = fitMode(response, {-crest.halfWidth, bin}, modes);
        // A mode that is sharper than a bin has to be met closely, which its two highest bins do.
        if (const auto& gains = response.gains; !mode && crest.halfWidth <= 2) {
            const std::size_t next = std::abs(gains[crest.bin + 1]) > std::abs(gains[crest.bin - 1])
                                         ? crest.bin + 1
                                         : crest.bin - 1;
            const std::complex<double> pole =
                std::complex(0.0, 1.0) *
                (gains[crest.bin] * bin - gains[next] * static_cast<double>(next)) /
                (gains[crest.bin] - gains[next]);
            if (pole.real() < 0 && std::abs(pole.imag() - bin) < 2)
                mode = fitMode(response, pole, modes);
        }
        if (mode && !isKnown(mode->pole.imag()) &&
            std::abs(mode->pole.imag() - bin) < crest.halfWidth + mode->width() / 2 &&
            std::abs(mode->at(bin)) > 0.3 * std::abs(response.gains[crest.bin]))
            modes.push_back(*mode);
    }
    for (std::size_t turn = 0; turn < 4 * modes.size(); ++turn) {
        std::rotate(modes.begin(), modes.begin() + 1, modes.end());
        modes.front() = fitMode(response, modes.front().pole, std::span(modes).subspan(1))
                            .value_or(modes.front());
    }
    std::ranges::sort(modes, {}, &Mode::bin);
    return modes;
}

} // namespace phasor
