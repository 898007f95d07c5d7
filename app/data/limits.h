#pragma once

#include <cstddef>

namespace phasor {

constexpr std::size_t maxPixels = 500'000'000;           ///< over all pages
constexpr std::size_t maxSamples = std::size_t{1} << 30; ///< over all channels
constexpr std::size_t maxStrokePoints = 10'000'000;
constexpr int maxNesting = 200; ///< of XML elements and SVG `use`

// Each of these throws an Error that states the limit. Counts are doubles, so that the product of
// sizes from a damaged header cannot overflow.

void checkPixelCount(double pixels);
void checkSampleCount(double samples);
void checkPointCount(double points);
void checkNesting(int depth);

/// Refuses what the free memory cannot hold, before it is allocated.
void checkFreeMemory(double bytes);

/// Refuses a header that promises more bytes than the file has.
void checkFileHolds(double promisedBytes, std::size_t presentBytes);

} // namespace phasor
