#include "gpu/plan/factors.h"

#include "gpu/transform.h"

#include <algorithm>
#include <functional>

namespace phasor::gpu {

std::vector<std::size_t> smallFactors(std::size_t length) {
    std::vector<std::size_t> factors;
    for (const std::size_t prime : {13, 11, 7, 5, 3, 2})
        for (; length % prime == 0; length /= prime)
            factors.push_back(prime);
    return factors;
}

bool isSmooth(std::size_t length) {
    return elementCount(smallFactors(length)) == length;
}

std::vector<std::size_t> balancedFactors(std::size_t length, std::size_t longest) {
    const std::vector<std::size_t> primes = smallFactors(length);
    for (std::size_t count = 1;; ++count) {
        std::vector<std::size_t> factors(count, 1);
        for (const std::size_t prime : primes)
            *std::ranges::min_element(factors) *= prime;
        std::ranges::sort(factors, std::greater());
        if (count >= primes.size() || factors.front() <= std::max(longest, primes.front()))
            return factors;
    }
}

} // namespace phasor::gpu
