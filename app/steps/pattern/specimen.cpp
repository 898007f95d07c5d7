#include "app/steps/pattern/specimen.h"

#include "app/data/quantile.h"
#include "app/measure/image/rasters.h"
#include "app/steps/waves/local_wave.h"

namespace phasor {

double distanceBetween(Frequency2d a, Frequency2d b) {
    const auto wrapped = [](Frequency2d step) {
        return std::norm(step -
                         Frequency2d(std::nearbyint(step.real()), std::nearbyint(step.imag())));
    };
    return std::sqrt(std::min(wrapped(a - b), wrapped(a + b)));
}

Specimen::Specimen(const Image& image, int page, Job& job) {
    for (int channel = 0; channel < image.colourChannels(); ++channel)
        channels.push_back(channelRaster(image, page, channel, job));
    measureContrast();
}

Specimen::Specimen(const Specimen& whole, const QRect& area) {
    for (const Raster& channel : whole.channels)
        channels.push_back(croppedRaster(channel, area));
    measureContrast();
}

Specimen Specimen::shrunk(int factor) const {
    Specimen small;
    for (const Raster& channel : channels) {
        Raster& own = small.channels.emplace_back(channel.width / factor, channel.height / factor);
        own.origin = channel.origin;
        parallelFor(own.height, 16, [&](int begin, int end) {
            Floats down(1, own.width * factor);
            for (int y = begin; y < end; ++y) {
                down.setZero();
                for (int row = y * factor; row < (y + 1) * factor; ++row)
                    down += channel.array().row(row).head(down.size());
                own.array().row(y) =
                    Floats::Map(down.data(), own.width, factor).rowwise().sum().transpose() /
                    (factor * factor);
            }
        });
    }
    small.measureContrast();
    return small;
}

void Specimen::measureContrast() {
    double squares = 0;
    for (const Raster& channel : channels) {
        // About one of its own values, so that an offset costs no digits.
        Eigen::ArrayX2d sums(channel.height, 2);
        parallelForEach(channel.height, 1 + (1 << 18) / channel.width, [&](int y) {
            const auto row = channel.array().row(y).cast<double>() - channel.values.front();
            sums.row(y) << row.sum(), row.square().sum();
        });
        squares += std::max(sums.col(1).sum() - std::pow(sums.col(0).sum(), 2) /
                                                    static_cast<double>(channel.values.size()),
                            0.0);
    }
    // A page that held nothing but waves keeps some, so that rounding errors stay too faint.
    contrast = std::max(
        std::sqrt(squares / static_cast<double>(channels.front().values.size() * channels.size())),
        contrast / 4);
}

Raster& Specimen::channelShowing(Frequency2d frequency) {
    std::vector<double> amplitudes(channels.size());
    for (std::size_t i = 0; i < channels.size() && channels.size() > 1; ++i)
        amplitudes[i] =
            std::abs(LocalWave(channels[i].plane(), frequency.real(), frequency.imag(), 1)
                         .amplitudes.front());
    return channels[std::ranges::max_element(amplitudes) - amplitudes.begin()];
}

Magnitudes Specimen::magnitudes(Job& job) const {
    return magnitudesIn(rectangle(), job);
}

Magnitudes Specimen::typicalTile(int size, Job& job) const {
    const int spareX = channels.front().width - size;
    const int spareY = channels.front().height - size;
    const int across = size > 128 ? 6 : 9;
    std::vector<Magnitudes> tiles;
    for (int y = 0; y < across; ++y)
        for (int x = 0; x < across; ++x)
            tiles.push_back(magnitudesIn(
                {spareX * x / (across - 1), spareY * y / (across - 1), size, size}, job));
    Raster typical = tiles.front().half();
    parallelFor(typical.values.size(), 2048, [&](std::size_t begin, std::size_t end) {
        std::vector<float> values(tiles.size());
        for (std::size_t bin = begin; bin < end; ++bin) {
            std::ranges::transform(tiles, values.begin(), [bin](const Magnitudes& tile) {
                return tile.half().values[bin];
            });
            typical.values[bin] = quantileOf(values, 0.5);
        }
    });
    return {size, std::move(typical)};
}

Magnitudes Specimen::magnitudesIn(const QRect& area, Job& job) const {
    const auto spectrumOf = [&](const Raster& channel) {
        return measureSpectrum(croppedRaster(channel, area), Window(), Detrend::Mean, job);
    };
    Magnitudes magnitudes(spectrumOf(channels.front()));
    for (int channel = 1; channel < std::ssize(channels); ++channel)
        magnitudes.addChannel(spectrumOf(channels[channel]), channel + 1);
    return magnitudes;
}

} // namespace phasor
