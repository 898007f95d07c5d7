#pragma once

#include "app/measure/image/spectrum.h"
#include "app/report/table.h"

namespace phasor {

/// A spectrum's magnitudes gathered in rings or sectors. Those that hold no bin are left out.
struct SpectrumProfile {
    std::vector<double> position; ///< cycles per pixel, or degrees
    std::vector<double> mean;
    std::vector<double> maximum;
};

/// Round rings from the origin to the corners, one bin of the longer side wide.
SpectrumProfile radialProfile(const ImageSpectrum& spectrum);

/// Sectors from 0 to 180 degrees, between the few bins around the origin, which have no clear
/// direction, and the largest ring that fits.
SpectrumProfile angularProfile(const ImageSpectrum& spectrum);

Table profileTable(const SpectrumProfile& profile, const QString& positionName);

/// Anticlockwise from the x axis as seen on the screen, from 0 up to 180.
double directionDegrees(double fx, double fy);

} // namespace phasor
