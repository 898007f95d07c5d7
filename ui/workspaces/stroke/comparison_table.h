#pragma once

#include "app/analysis/stroke/live_smoothing.h"

#include <QWidget>

#include <array>

class QLabel;

namespace phasor {

/// What Fourier smoothing and a moving average each did to the selected stroke.
class ComparisonTable : public QWidget {
    Q_OBJECT

public:
    ComparisonTable();

    void setComparison(const std::optional<StrokeComparison>& comparison, double strokeLength);

private:
    using Row = std::array<QLabel*, 4>;

    Row m_fourier{};
    Row m_average{};
    QLabel* m_note;
};

} // namespace phasor
