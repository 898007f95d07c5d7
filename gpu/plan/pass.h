#pragma once

#include "gpu/plan/kernel.h"
#include "gpu/plan/problem.h"

namespace phasor::gpu {

enum class Slot { Input, Output, ScratchA, ScratchB };

/// How a pass deals with the half spectrum of real data.
enum class Symmetry {
    None,
    Mirror, ///< Reads the missing half as the conjugate of the stored one.
    Unfold, ///< Reads a half spectrum as the spectrum of its even and odd samples, paired.
    Fold,   ///< Writes the spectrum of such pairs as a half spectrum.
};

/// One trip through memory: one Stockham step along one axis, with whatever can be fused into it.
///
/// An axis of `length` points is transformed as it is or, by Bluestein's algorithm, as a
/// convolution of `period` points. The step's radix is the kernel's length.
struct Pass {
    int axis = 0;
    std::size_t length = 1;
    std::size_t period = 1;
    std::size_t done = 1; ///< The product of the radices of the steps before it.
    Kernel kernel;

    Symmetry symmetry = Symmetry::None;
    Factor factor = Factor::None;
    bool conjugatesInput = false; ///< An inverse is a forward transform between two conjugations.
    bool conjugatesOutput = false;
    bool chirpsInput = false;
    bool filters = false;
    bool chirpsOutput = false;
    double scale = 1;

    View source;
    View target;
    Slot from = Slot::Input;
    Slot to = Slot::Output;
    /// Between this pass and its neighbour, column 0 holds the real parts of the DC and Nyquist
    /// columns, which are all that C2R uses of them.
    bool sharesDcColumn = false;
    bool narrow = false; ///< Its columns are so long that a group takes only one or two.

    /// The whole convolution fits one kernel, which then runs its stages twice.
    bool convolves() const { return chirpsInput && chirpsOutput; }
    /// Lines along each axis.
    Index4 lineCounts() const;
    /// Lines along x, rounded up so that groups start on whole memory sectors.
    std::size_t paddedColumns() const;
    std::size_t groups() const;
};

/// How one axis is cut into passes. Where the kernels' lengths multiply to more than the axis
/// holds, that is the period of Bluestein's convolution.
struct AxisSteps {
    int axis = 0;
    std::vector<Kernel> kernels;
    bool paired = false; ///< Real samples go two to a complex one.
};

/// The axes that need transforming: x first, or last for C2R.
std::vector<int> axisOrder(const Problem& problem);

/// The problem's passes. Of their views, only the extents are set.
std::vector<Pass> chainPasses(const Problem& problem, const std::vector<AxisSteps>& axes);

} // namespace phasor::gpu
