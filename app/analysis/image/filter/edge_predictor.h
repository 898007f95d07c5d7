#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace phasor {

/// Parallel lines of samples in a block of floats, such as the rows of an image or its columns.
struct SampleLines {
    std::vector<std::size_t> starts;
    std::size_t length = 0;
    std::size_t step = 1; ///< from one sample of a line to the next
};

/// Continues lines beyond one of their ends. All share one linear model of their differences, so
/// what is flat stays flat, a pattern goes on in phase, and noise dies out.
class EdgePredictor {
public:
    /// Lines that are predicted together, one in each vector lane.
    static constexpr std::size_t lanes = 32;
    using Samples = std::array<float, lanes>;
    enum class End { First, Last };

    /// `values` and `lines` must outlive the predictor.
    EdgePredictor(const float* values, const SampleLines& lines, End end);

    /// `count` samples, going outwards, for the lines from `firstLine` on.
    std::vector<Samples> predict(std::size_t firstLine, std::size_t count) const;

private:
    /// The sample that lies `depth` places in from the end.
    float inward(std::size_t line, std::size_t depth) const {
        const std::size_t index = m_end == End::First ? depth : m_lines.length - 1 - depth;
        return m_values[m_lines.starts[line] + index * m_lines.step];
    }
    void fit();

    const float* m_values;
    const SampleLines& m_lines;
    End m_end;
    std::vector<float> m_weights; ///< of the latest differences, the oldest first
};

} // namespace phasor
