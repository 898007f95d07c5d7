#pragma once

#include "app/data/progress.h"

#include <Eigen/Core>

#include <memory>
#include <span>
#include <vector>

namespace phasor {

namespace gpu {
class Device;
} // namespace gpu

/// The spectra of a stroke's jumps, as a matrix: columns for the ends of an open stroke, and then
/// one for each corner. Rows 2k - 2 and 2k - 1 are the real and imaginary parts of harmonic k, and
/// a range of rows never parts the two.
///
/// The corners' columns would take kilobytes for each point of the stroke, so they are made a block
/// at a time.
class JumpBasis {
public:
    using Index = Eigen::Index;
    using Block = Eigen::Ref<const Eigen::MatrixXd>;

    JumpBasis() = default;
    /// For an even number of samples, with corners at the given ones, in order.
    JumpBasis(std::size_t length, bool open, std::span<const std::size_t> corners);

    Index cornerColumns() const { return std::ssize(m_corners); }
    Index columns() const { return (m_ends ? m_ends->cols() : 0) + cornerColumns(); }

    /// Goes through `count` rows from `first`, giving `take` each block and its first row.
    void forEachBlock(Index first, Index count, const Progress& progress,
                      const std::function<void(Index, const Block&)>& take) const;

    /// The dot products of all pairs of the corners' columns, over rows from `first` with these
    /// weights, which are the same for both rows of a harmonic. It takes one transform.
    Eigen::MatrixXd cornerProducts(Index first, const Eigen::VectorXd& weights,
                                   gpu::Device& device) const;
    /// Whether that is quicker than summing so many rows for every pair.
    bool repaysTransform(Index rows) const;

private:
    std::size_t m_length = 0;
    std::shared_ptr<const Eigen::MatrixXd> m_ends; ///< none for a closed stroke
    std::vector<std::size_t> m_corners;
    Eigen::VectorXd m_kink;    ///< the magnitude of any corner's harmonic k, at k - 1
    Eigen::MatrixXcd m_phases; ///< how far each corner's phase turns from the start of a block
};

} // namespace phasor
