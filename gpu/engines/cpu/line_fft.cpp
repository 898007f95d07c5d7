#include "gpu/engines/cpu/line_fft.h"

#include "gpu/engines/cpu/host_memory.h"
#include "gpu/error.h"

#include <QThread>
#include <fftw3.h>

#include <mutex>

namespace phasor::gpu::cpu {
namespace {

template <typename Real>
struct Fftw;

template <>
struct Fftw<float> {
    using Plan = fftwf_plan;
    using Complex = fftwf_complex;
    static constexpr auto initThreads = fftwf_init_threads;
    static constexpr auto useThreads = fftwf_plan_with_nthreads;
    static constexpr auto planC2c = fftwf_plan_guru64_dft;
    static constexpr auto planR2c = fftwf_plan_guru64_dft_r2c;
    static constexpr auto planC2r = fftwf_plan_guru64_dft_c2r;
    static constexpr auto c2c = fftwf_execute_dft;
    static constexpr auto r2c = fftwf_execute_dft_r2c;
    static constexpr auto c2r = fftwf_execute_dft_c2r;
    static constexpr auto destroy = fftwf_destroy_plan;
    static constexpr auto alignmentOf = fftwf_alignment_of;
};

template <>
struct Fftw<double> {
    using Plan = fftw_plan;
    using Complex = fftw_complex;
    static constexpr auto initThreads = fftw_init_threads;
    static constexpr auto useThreads = fftw_plan_with_nthreads;
    static constexpr auto planC2c = fftw_plan_guru64_dft;
    static constexpr auto planR2c = fftw_plan_guru64_dft_r2c;
    static constexpr auto planC2r = fftw_plan_guru64_dft_c2r;
    static constexpr auto c2c = fftw_execute_dft;
    static constexpr auto r2c = fftw_execute_dft_r2c;
    static constexpr auto c2r = fftw_execute_dft_c2r;
    static constexpr auto destroy = fftw_destroy_plan;
    static constexpr auto alignmentOf = fftw_alignment_of;
};

/// FFTW's planner is not thread-safe; running a plan is.
std::mutex plannerMutex;

constexpr std::size_t shortestThreadedLine = 1 << 16;

} // namespace

template <typename Real>
LineFft<Real>::LineFft(LineKind kind, std::size_t length, bool alone)
    : m_kind(kind), m_length(length) {
    using Api = Fftw<Real>;
    using Complex = typename Api::Complex;
    // FFTW_ESTIMATE looks at these addresses but never at their pages.
    const HostMemory in((length + 1) * sizeof(Complex));
    const HostMemory out((length + 1) * sizeof(Complex));
    const fftw_iodim64 line{static_cast<std::ptrdiff_t>(length), 1, 1};

    std::unique_lock lock(plannerMutex);
    static const bool threaded = Api::initThreads() != 0;
    if (threaded)
        Api::useThreads(alone && length >= shortestThreadedLine ? QThread::idealThreadCount() : 1);
    typename Api::Plan plan = nullptr;
    if (kind == LineKind::RealForward)
        plan = Api::planR2c(1, &line, 0, nullptr, in.as<Real>(), out.as<Complex>(), FFTW_ESTIMATE);
    else if (kind == LineKind::RealBackward)
        plan = Api::planC2r(1, &line, 0, nullptr, in.as<Complex>(), out.as<Real>(), FFTW_ESTIMATE);
    else
        plan =
            Api::planC2c(1, &line, 0, nullptr, in.as<Complex>(), out.as<Complex>(),
                         kind == LineKind::Forward ? FFTW_FORWARD : FFTW_BACKWARD, FFTW_ESTIMATE);
    lock.unlock();
    if (plan == nullptr)
        throw Unsupported("FFTW has no plan for length " + std::to_string(length));
    m_plan.reset(plan, [](typename Api::Plan old) {
        const std::lock_guard guard(plannerMutex);
        Api::destroy(old);
    });
}

template <typename Real>
void LineFft<Real>::operator()(const Real* input, Real* output) const {
    using Api = Fftw<Real>;
    using Complex = typename Api::Complex;
    const auto plan = static_cast<typename Api::Plan>(m_plan.get());
    auto* source = const_cast<Real*>(input);
    if (m_kind == LineKind::RealForward)
        Api::r2c(plan, source, reinterpret_cast<Complex*>(output));
    else if (m_kind == LineKind::RealBackward)
        Api::c2r(plan, reinterpret_cast<Complex*>(source), output);
    else
        Api::c2c(plan, reinterpret_cast<Complex*>(source), reinterpret_cast<Complex*>(output));
}

template <typename Real>
bool LineFft<Real>::accepts(const Real* array) {
    return Fftw<Real>::alignmentOf(const_cast<Real*>(array)) == 0;
}

template class LineFft<float>;
template class LineFft<double>;

} // namespace phasor::gpu::cpu
