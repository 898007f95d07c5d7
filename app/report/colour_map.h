#pragma once

#include <QImage>
#include <QRgb>
#include <QString>

#include <array>
#include <span>
#include <vector>

namespace phasor {

/// Colours for values from low to high, in even steps of perceived lightness.
struct ColourMap {
    const char* name;  ///< as saved: "ember", "ocean", "ice", "grey", "balance" or "phase"
    const char* title; ///< to be translated
    std::array<QRgb, 256> colours{};

    /// The colour at `fraction` of the range, clamped; NaN gives the lowest.
    QRgb at(double fraction) const {
        return colours[fraction > 0 ? (fraction < 1 ? static_cast<int>(fraction * 256) : 255) : 0];
    }
    /// `values` go row by row, and `low` and `high` are the ends of the map.
    QImage paint(std::span<const float> values, int width, double low, double high) const;
};

/// "balance" diverges from its middle, for signed values, and "phase" is cyclic.
const std::vector<ColourMap>& colourMaps();

/// An unknown or empty name gives the default, "ember".
const ColourMap& colourMap(const QString& name = {});

/// Red, green, blue and opacity of what is laid over rejected frequencies: a slate blue that no
/// colour map holds.
inline constexpr std::array<float, 4> maskVeil{0.13F, 0.19F, 0.29F, 0.72F};

} // namespace phasor
