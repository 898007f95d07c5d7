#pragma once

#include "app/data/job.h"
#include "app/data/plane.h"
#include "app/measure/spectrum_options.h"

#include <complex>

namespace phasor {

/// The transform of a real picture, divided by the window's sum. Only the half with kx >= 0 is
/// stored; bins are addressed by any whole numbers, which wrap around.
struct ImageSpectrum {
    int width = 0;
    int height = 0;
    std::vector<std::complex<float>> half; ///< [height][width / 2 + 1], origin first

    int halfWidth() const { return width / 2 + 1; }
    std::complex<float> at(int kx, int ky) const {
        const int x = wrapped(kx, width);
        return x < halfWidth() ? stored(x, wrapped(ky, height))
                               : std::conj(stored(width - x, wrapped(-ky, height)));
    }
    std::complex<float> stored(int x, int y) const {
        return half[static_cast<std::size_t>(y) * halfWidth() + x];
    }
    /// The signed number of a stored row.
    int rowBin(int y) const { return y < (height + 1) / 2 ? y : y - height; }

    static int wrapped(int bin, int count) {
        return bin >= 0 && bin < count    ? bin
               : bin < 0 && bin >= -count ? bin + count
                                          : (bin % count + count) % count;
    }
};

/// Detrends, windows and transforms.
ImageSpectrum measureSpectrum(Raster picture, const Window& window, Detrend detrend, Job& job);

/// The spectrum of one page's luma.
ImageSpectrum measureSpectrum(const Image& image, const SpectrumOptions& options, Job& job);

/// `valueOf` of every bin, with the origin at (width / 2, height / 2) as after NumPy's fftshift.
Raster centredValues(const ImageSpectrum& spectrum, float (*valueOf)(std::complex<float>));

float magnitudeOf(std::complex<float> bin);
inline float phaseOf(std::complex<float> bin) {
    return std::arg(bin);
}
/// 20 log10 of the magnitude, and finite.
float decibelsOf(std::complex<float> bin);

} // namespace phasor
