#include "app/steps/denoise/pyramid.h"

#include "app/steps/denoise/method.h"

namespace phasor::denoising {
namespace {

void forEachRow(const Plane& plane, const std::function<void(int)>& body) {
    parallelForEach(plane.height, 1 + 200'000 / plane.width, body);
}

} // namespace

int reflected(int index, int length) {
    const int folded = (index % (2 * length) + 2 * length) % (2 * length);
    return folded < length ? folded : 2 * length - 1 - folded;
}

void Padded::resize(int width, int height) {
    const std::size_t stride = width + 2 * margin;
    if (const std::size_t needed = stride * (height + 2 * margin); needed > m_room) {
        m_values = std::make_unique_for_overwrite<float[]>(m_room = needed);
        gpu::platform::preferHugePages(m_values.get(), needed * sizeof(float));
    }
    m_all = {m_values.get(), width + 2 * margin, height + 2 * margin, stride};
}

Plane Padded::inner() const {
    return m_all.part(margin, margin, m_all.width - 2 * margin, m_all.height - 2 * margin);
}

void Padded::fillMargin() const {
    const Plane own = inner();
    for (int out = 1; out <= margin; ++out)
        for (const int x : {-out, own.width - 1 + out})
            m_all.array().col(margin + x).segment(margin, own.height) =
                own.array().col(reflected(x, own.width));
    for (int out = 1; out <= margin; ++out)
        for (const int y : {-out, own.height - 1 + out})
            std::copy_n(m_all.row(margin + reflected(y, own.height)), m_all.width,
                        m_all.row(margin + y));
}

void Padded::shrinkFrom(Plane fine) {
    resize(fine.width / 2, fine.height / 2);
    const Plane own = inner();
    forEachRow(own, [&](int y) {
        const float* upper = fine.row(2 * y);
        const float* lower = fine.row(2 * y + 1);
        float* out = own.row(y);
        for (std::ptrdiff_t x = 0; x < own.width; ++x)
            out[x] = (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1]) / 4;
    });
    fillMargin();
}

void takeLowFrequencies(Plane fine, Plane coarse, Padded& spare) {
    spare.shrinkFrom(fine);
    const Plane change = spare.inner();
    forEachRow(change, [&](int y) {
        change.array().row(y) = coarse.array().row(y) - change.array().row(y);
    });
    spare.fillMargin();

    // Smoothing by 1, 2, 1 and then linear interpolation, from the far side to the near one.
    static constexpr std::array<float, 4> taps{1 / 16.0F, 5 / 16.0F, 7 / 16.0F, 3 / 16.0F};
    parallelFor(fine.height, 1 + 200'000 / fine.width, [&](int begin, int end) {
        Eigen::ArrayXf down(change.width + 4);
        for (int y = begin; y < end; ++y) {
            const int towards = y % 2 == 0 ? -1 : 1;
            down.setZero();
            for (int tap = 0; tap < 4; ++tap)
                down += taps[tap] *
                        Eigen::ArrayXf::Map(spare.all().row(margin + y / 2 + towards * (2 - tap)) +
                                                margin - 2,
                                            down.size());
            float* out = fine.row(y);
            const float* in = down.data() + 2;
            for (std::ptrdiff_t x = 0; x < change.width; ++x) {
                out[2 * x] += taps[0] * in[x - 2] + taps[1] * in[x - 1] + taps[2] * in[x] +
                              taps[3] * in[x + 1];
                out[2 * x + 1] += taps[0] * in[x + 2] + taps[1] * in[x + 1] + taps[2] * in[x] +
                                  taps[3] * in[x - 1];
            }
        }
    });
}

} // namespace phasor::denoising
