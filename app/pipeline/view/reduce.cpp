#include "app/pipeline/view/reduce.h"

#include "gpu/parallel.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace phasor::live {
namespace {

/// The weights of the samples from factor / 2 before a pixel's own to factor / 2 after them.
std::vector<float> tentWeights(int factor) {
    std::vector<float> weights(factor + factor / 2 * 2);
    const float centre = static_cast<float>(weights.size() - 1) / 2;
    const auto width = static_cast<float>(factor);
    for (std::size_t i = 0; i < weights.size(); ++i)
        weights[i] = (width - std::abs(static_cast<float>(i) - centre)) / (width * width);
    return weights;
}

class Reducer {
public:
    Reducer(int width, int channels, const Area& area)
        : m_area(area), m_channels(channels), m_weights(tentWeights(area.factor)),
          m_first(std::max(0, area.left * area.factor - area.factor / 2)),
          m_count(std::min(width, (area.left + area.width) * area.factor + area.factor / 2) -
                  m_first) {}

    /// Each source row is read once, and added to the two rows of the area that it reaches.
    void run(const RowSource& rows, int height, int begin, int end, float* output) const {
        const std::size_t length = static_cast<std::size_t>(m_count) * m_channels;
        std::vector<float> spare(length), current(length), next(length);
        const int factor = m_area.factor;
        const auto taps = static_cast<int>(m_weights.size());
        for (int row = begin; row < end; ++row) {
            const int top = (m_area.top + row) * factor - factor / 2;
            for (int tap = row == begin ? 0 : taps - factor; tap < taps; ++tap) {
                const float* in =
                    rows(m_first, std::clamp(top + tap, 0, height - 1), m_count, spare.data());
                const float own = m_weights[tap];
                const float shared = tap >= factor ? m_weights[tap - factor] : 0;
                for (std::size_t i = 0; i < length; ++i) {
                    current[i] += own * in[i];
                    next[i] += shared * in[i];
                }
            }
            reduceRow(current.data(),
                      output + static_cast<std::size_t>(row) * m_area.width * m_channels);
            current.swap(next);
            std::ranges::fill(next, 0.0F);
        }
    }

private:
    void reduceRow(const float* in, float* out) const {
        const int factor = m_area.factor;
        if (factor == 1) {
            std::copy_n(in, m_count * m_channels, out);
            return;
        }
        for (int x = 0; x < m_area.width; ++x) {
            const int left = (m_area.left + x) * factor - factor / 2 - m_first;
            for (int channel = 0; channel < m_channels; ++channel) {
                float sum = 0;
                for (int tap = 0; tap < static_cast<int>(m_weights.size()); ++tap)
                    sum += m_weights[tap] *
                           in[std::clamp(left + tap, 0, m_count - 1) * m_channels + channel];
                *out++ = sum;
            }
        }
    }

    Area m_area;
    int m_channels;
    std::vector<float> m_weights;
    int m_first; ///< The source columns that are read.
    int m_count;
};

} // namespace

std::vector<float> reduce(const RowSource& rows, int width, int height, int channels,
                          const Area& area) {
    std::vector<float> output(area.pixels() * channels);
    if (output.empty())
        return output;
    const Reducer reducer(width, channels, area);
    const std::size_t samplesPerRow = std::size_t{1} * area.width * area.factor * area.factor;
    gpu::parallelFor(area.height, 1 + (std::size_t{1} << 17) / samplesPerRow,
                     [&](std::size_t begin, std::size_t end) {
                         reducer.run(rows, height, static_cast<int>(begin), static_cast<int>(end),
                                     output.data());
                     });
    return output;
}

std::complex<double> tentResponse(int factor, double frequency) {
    const std::complex<double> step = std::polar(1.0, 2 * std::numbers::pi * frequency);
    std::complex<double> turn = std::pow(step, -(factor / 2));
    std::complex<double> sum = 0;
    for (const double weight : tentWeights(factor)) {
        sum += weight * turn;
        turn *= step;
    }
    return sum;
}

} // namespace phasor::live
