#pragma once

#include <complex>
#include <vector>

// Shaders take every root of unity from tables made here: the sine of a real GPU is too coarse.

namespace phasor::gpu {

using Table = std::vector<std::complex<double>>;

/// exp(-2 pi i numerator / denominator), exact at the quarter turns.
std::complex<double> root(std::size_t numerator, std::size_t denominator);

/// root(i * step, denominator) for each i below `count`.
Table roots(std::size_t count, std::size_t step, std::size_t denominator);

/// Bluestein's chirp: exp(-pi i n^2 / length) for each n below `length`.
Table chirp(std::size_t length);

/// The same values as pairs of floats.
std::vector<std::complex<float>> rounded(const Table& table);

/// Appends `more` and returns where it starts.
std::size_t append(Table& table, const Table& more);

/// The spectrum of the conjugate chirp, wrapped round `period` and divided by it.
Table chirpFilter(const Table& chirp, std::size_t period);

} // namespace phasor::gpu
