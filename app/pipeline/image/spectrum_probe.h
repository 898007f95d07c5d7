#pragma once

#include "app/measure/image/lobe_fit.h"
#include "gpu/buffer.h"
#include "gpu/transform.h"

#include <QPointF>
#include <QSize>

#include <complex>
#include <optional>

namespace phasor {

/// The spectrum in view, on the host, for the cursor to read. Frequencies are in cycles per pixel,
/// y down, and a slice is a signed bin along z. Any thread may use it.
class SpectrumProbe {
public:
    struct Peak {
        QPointF frequency; ///< between bins
        double radius = 0; ///< of a notch that covers it
    };

    /// `half` is the packed half spectrum of an image under `window`, padded to `shape`, and
    /// `scale` multiplies it.
    SpectrumProbe(gpu::Buffer half, const gpu::Shape& shape, double scale, const Window& window,
                  QSize image);

    const gpu::Buffer& half() const { return m_half; }
    gpu::Shape shape() const;
    double scale() const { return m_scale; }
    /// The level that most bins exceed, and that of the highest peak, in dB.
    std::pair<double, double> decibelRange() const { return m_decibels; }

    /// The strongest bin within `reach` along both axes, or else the nearest.
    std::complex<double> strongest(QPointF frequency, double reach, int slice) const;
    /// The highest peak within `reach` that stands clear of the spectrum around it.
    std::optional<Peak> peakNear(QPointF frequency, double reach, int slice) const;
    /// The peak a sixth of a turn from `first`, if the lattice there is hexagonal and not square.
    std::optional<QPointF> hexagonalNeighbour(QPointF first, int slice) const;

private:
    struct Bin {
        long x, y, z;
    };

    const std::complex<float>* row(long y, long z) const;
    std::complex<float> at(Bin bin) const;
    double magnitude(Bin bin) const { return std::abs(std::complex<double>(at(bin))); }
    Bin strongestBin(QPointF frequency, double reach, int slice) const;
    double ringMedian(Bin centre, double radius) const;
    void measureRange();

    gpu::Buffer m_half;
    Bin m_lengths;
    double m_scale;
    LobeFit m_across;
    LobeFit m_down;
    std::pair<double, double> m_decibels;
};

} // namespace phasor
