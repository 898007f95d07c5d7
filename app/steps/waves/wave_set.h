#pragma once

#include "app/steps/waves/wave.h"
#include "app/steps/waves/wave_fit.h"

namespace phasor {

/// The pixels at which a pattern drove a picture into the end of its range. They lack part of the
/// pattern, so subtracting all of it gives only a bound on their true value.
class Clipping {
public:
    /// Takes note of the pixels that share the plane's lowest or highest value.
    explicit Clipping(Plane plane);

    bool isEmpty() const { return m_pixels.empty(); }
    /// Moves each of them towards its neighbours, as far as its bound allows.
    void fillIn();
    /// Keeps `share` of what fillIn() added, within the plane's first range.
    void finish(double share);

private:
    struct Pixel {
        int x = 0;
        int y = 0;
        bool isHigh = false;
        float added = 0;
    };

    Plane m_plane;
    float m_lowest = 0;
    float m_highest = 0;
    std::vector<Pixel> m_pixels;
};

/// A Wave step in cycles per pixel.
struct PixelWave {
    double fx = 0;
    double fy = 0;
    int variation = 0;
    double strength = 1; ///< the share that is subtracted

    static PixelWave of(const Wave& wave, const Sampling& sampling, double strength = 1) {
        return {sampling.cyclesPerSample(wave.fx), sampling.cyclesPerSample(wave.fy),
                wave.variation, strength};
    }
    bool operator==(const PixelWave&) const = default;
};

/// Waves fitted together to one plane, whose samples must be finite, and subtracted from it in
/// full.
class WaveSet {
public:
    WaveSet(std::span<const PixelWave> waves, Plane plane, const Progress& progress);

    /// The highest degree of variation that any of them shows.
    int neededDegree() const;
    /// Puts back what the waves' strengths spare. Call it once.
    void finish();

private:
    void recoverClipped(const Progress& progress);
    /// The fit whose variation is best known, to guide the others.
    const WaveFit* steadiest() const;

    std::vector<PixelWave> m_waves;
    Plane m_plane;
    Clipping m_clipping;
    std::vector<WaveFit> m_fits;
};

} // namespace phasor
