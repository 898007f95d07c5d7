#include "app/steps/denoise/method.h"

#include <QResource>

#include <QtEndian>
#include <numbers>

namespace phasor::denoising {

const std::array<StageWeights, 2>& stageWeights() {
    static const auto weights = [] {
        auto all = std::make_unique<std::array<StageWeights, 2>>();
        const QByteArray bytes = QResource(":/phasor/denoise/weights.f32").uncompressedData();
        if (bytes.size() != sizeof *all)
            throw Error("this build lacks the weights for Denoise");
        qFromLittleEndian<float>(bytes.constData(), sizeof *all / sizeof(float), all.get());
        return all;
    }();
    return *weights;
}

const LineBasis& cosineBasis() {
    static const LineBasis basis = [] {
        LineBasis rows{};
        for (int n = 0; n < 8; ++n)
            for (int k = 0; k < 8; ++k)
                rows[n][k] = static_cast<float>(std::cos(std::numbers::pi * (n + 0.5) * k / 8) /
                                                std::sqrt(k == 0 ? 8 : 4));
        return rows;
    }();
    return basis;
}

float BrightnessLaw::at(float brightness) const {
    float factor = knots.front()[1];
    for (std::size_t i = 1; i < knots.size(); ++i)
        factor += (knots[i][1] - knots[i - 1][1]) *
                  std::clamp((brightness - knots[i - 1][0]) / (knots[i][0] - knots[i - 1][0]), 0.0F,
                             1.0F);
    return factor;
}

Bins Layer::biasFor(const StageWeights& stage) const {
    Bins bias = stage.firstBias;
    if (guide.data != nullptr)
        arrayOf(bias) += arrayOf(stage.guidedBias);
    const Eigen::ArrayXf shape = arrayOf(noise).log() - arrayOf(noise).log().mean();
    for (int bin = 0; bin < bins; ++bin)
        arrayOf(bias) += shape[bin] * arrayOf(stage.shaped[bin]);
    return bias;
}

Bins Layer::scales() const {
    Bins inverse{};
    arrayOf(inverse).tail(bins - 1) = 1 / arrayOf(noise).tail(bins - 1);
    return inverse;
}

} // namespace phasor::denoising
