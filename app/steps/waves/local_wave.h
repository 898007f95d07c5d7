#pragma once

#include "app/data/plane.h"

#include <complex>

namespace phasor {

/// Hann windows that overlap by half and together span one axis of a picture.
class CellAxis {
public:
    /// As many as fit, up to `most`, with each window holding at least three `period`s.
    CellAxis(int length, double period, int most);

    int length() const { return m_length; }
    int count() const { return static_cast<int>(m_cells.size()); }
    int first(int cell) const { return m_cells[cell].first; }
    /// They sum to 1.
    const std::vector<double>& weights(int cell) const { return m_cells[cell].weights; }

private:
    struct Cell {
        int first = 0;
        std::vector<double> weights;
    };
    int m_length;
    std::vector<Cell> m_cells;
};

/// One frequency's complex amplitude in each cell of a grid, with the phase of pixel (0, 0).
struct LocalWave {
    /// `fx` and `fy` are in cycles per pixel, and not both zero.
    LocalWave(Plane plane, double fx, double fy, int mostCells);

    CellAxis across;
    CellAxis down;
    std::vector<std::complex<double>> amplitudes; ///< row by row
};

/// exp(2 pi i frequency n) for each n below `length`.
std::vector<std::complex<double>> carrier(double frequency, int length);

} // namespace phasor
