#pragma once

#include <cstddef>
#include <vector>

namespace phasor::gpu {

/// Lengths with a larger prime factor go through Bluestein's algorithm.
inline constexpr std::size_t largestRadixPrime = 13;

/// The prime factors up to largestRadixPrime, largest first.
std::vector<std::size_t> smallFactors(std::size_t length);

bool isSmooth(std::size_t length);

/// Cuts a smooth length into the fewest factors of at most `longest`, or primes, about equal and
/// largest first. A length of 1 gives {1}.
std::vector<std::size_t> balancedFactors(std::size_t length, std::size_t longest);

} // namespace phasor::gpu
