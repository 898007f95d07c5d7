#pragma once

#include <cstddef>
#include <memory>

namespace phasor::gpu::cpu {

enum class LineKind { Forward, Backward, RealForward, RealBackward };

/// An unscaled, out-of-place FFTW plan for one contiguous line. Any thread may run it.
template <typename Real>
class LineFft {
public:
    /// `alone` says that there are too few lines to share out, so FFTW should split this one.
    LineFft(LineKind kind, std::size_t length, bool alone = false);

    /// Both arrays satisfy accepts(). RealBackward destroys its input; the others keep it.
    void operator()(const Real* input, Real* output) const;

    static bool accepts(const Real* array);
    LineKind kind() const { return m_kind; }
    std::size_t length() const { return m_length; }

private:
    LineKind m_kind;
    std::size_t m_length;
    std::shared_ptr<void> m_plan;
};

} // namespace phasor::gpu::cpu
