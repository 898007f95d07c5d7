#pragma once

#include "app/measure/strokes/row_batch.h"
#include "app/steps/mask/strokes/stroke_gain.h"
#include "app/steps/mask/strokes/stroke_path.h"
#include "app/steps/mask/strokes/trend.h"

namespace phasor {

/// One stroke on its way to a row of the transform and back. It holds all that no mask changes.
class StrokeModel {
public:
    using Row = std::span<RowBatch::Value>;
    using ConstRow = std::span<const RowBatch::Value>;

    StrokeModel() = default;
    /// `source` must outlive the model.
    StrokeModel(const Stroke& source, const StrokeSettings& settings, Border border,
                const Progress& progress);

    /// Zero for a stroke with nothing to filter: a dot or a single segment.
    std::size_t rowLength() const { return m_rowLength; }
    void writeRow(Row row) const;
    void findNoiseEdge(ConstRow spectrum, const Progress& progress);

    /// For harmonics 0 and up; empty where the recipe leaves this stroke as it is.
    std::vector<double> gains(const Recipe& recipe) const;
    void mask(ConstRow spectrum, std::span<const double> gains, Row masked,
              const Progress& progress) const;
    /// Whether the recipe has a band that is too narrow for an open stroke's ends to go round it.
    bool needsContinuing(const Recipe& recipe) const;
    /// In place of mask() and its inverse: continues the stroke past its ends, as a signal is.
    void filterContinued(const Recipe& recipe, Row row, Job& job) const;
    /// `row` is the inverse transform of what mask() made with the same gains.
    Stroke rebuild(ConstRow row, std::span<const double> gains, StrokeSettings::Ends ends) const;

    StrokeSpectrum describe(ConstRow spectrum, const Recipe& recipe,
                            const Progress& progress) const;
    /// What Fourier smoothing is measured against: a box filter that passes as much white noise
    /// as `gains` do. Its window shrinks towards the ends of an open stroke.
    MovingAverage movingAverage(std::span<const double> gains) const;

private:
    std::size_t cells() const { return m_path.closed ? m_rowLength : m_rowLength - 1; }
    Sampling sampling() const { return Sampling::ofStroke(m_length, m_source->points.size()); }
    StrokeGain gainOf(const Recipe& recipe) const;
    bool keepsArea(std::span<const double> gains) const;
    void restoreArea(std::vector<Point>& points) const;

    const Stroke* m_source = nullptr;
    StrokePath m_path;
    bool m_plain = false; ///< the DFT of the points as they are
    std::size_t m_rowLength = 0;
    double m_length = 0;
    Point m_origin;
    Point m_chord;                      ///< from start to end, taken out of the row
    std::vector<std::size_t> m_corners; ///< nodes of the row
    std::vector<Point> m_cornerPoints;
    std::optional<Enclosure> m_enclosure; ///< of a loop that does not cross itself
    Trend m_trend;
    NoiseEdge m_edge;
};

} // namespace phasor
