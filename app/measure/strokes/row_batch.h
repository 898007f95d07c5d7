#pragma once

#include "app/data/job.h"
#include "gpu/transform.h"

#include <complex>
#include <map>
#include <span>
#include <vector>

namespace phasor {

/// Complex rows of several lengths. Those of one length lie together and take one transform.
class RowBatch {
public:
    using Value = std::complex<float>;

    RowBatch() = default;
    /// Rows of zeros. A length may be zero.
    explicit RowBatch(std::span<const std::size_t> lengths);

    std::span<Value> row(std::size_t index);
    std::span<const Value> row(std::size_t index) const;

    void transform(gpu::Direction direction, Job& job);

private:
    struct Place {
        std::size_t length;
        std::size_t offset;
    };

    std::vector<Place> m_places;
    std::map<std::size_t, std::vector<Value>> m_groups; ///< by length
};

} // namespace phasor
