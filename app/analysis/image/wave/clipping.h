#pragma once

#include "app/analysis/image/plane.h"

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

} // namespace phasor
