#include "app/measure/signal/band_rms.h"

#include "app/data/plane.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/signal_peaks.h"
#include "app/steps/mask/signal/linear_filter.h"

#include <Eigen/Dense>

#include <numbers>

namespace phasor {
namespace {

/// Takes the steady tone at `cycles` per sample out of a real channel, and returns it.
Eigen::VectorXf takeTone(Channel& channel, double cycles) {
    auto samples = arrayOf(channel.samples).matrix();
    const Eigen::ArrayXd angles =
        Eigen::ArrayXd::LinSpaced(samples.size(), 0, static_cast<double>(samples.size() - 1)) *
        (2 * std::numbers::pi * cycles);
    Eigen::MatrixX2d basis(samples.size(), 2);
    basis << angles.cos(), angles.sin();
    basis.rowwise() -= basis.colwise().mean().eval();
    const Eigen::Vector2d weights =
        (basis.transpose() * basis).ldlt().solve(basis.transpose() * samples.cast<double>());
    Eigen::VectorXf tone = (basis * weights).cast<float>();
    samples -= tone;
    return tone;
}

/// An ideal edge rings on a tone beside it for longer than the record lasts. So those tones are
/// taken out of the channel, and the sum of the ones that belong to the band is returned.
Eigen::VectorXf takeTonesByTheEdges(Channel& channel, double low, double high, Job& job) {
    constexpr double besideBins = 12;
    constexpr double onEdgeBins = 0.05;
    const auto size = static_cast<double>(channel.samples.size());
    Eigen::VectorXf inBand = Eigen::VectorXf::Zero(std::ssize(channel.samples));
    for (const SignalPeak& peak : peaksOf(measureSpectrum(Trace(channel), 1, {}, job))) {
        const double above = (peak.frequency - low) * size;
        const double below = (high - peak.frequency) * size;
        if (!peak.isSteady || std::min(std::abs(above), std::abs(below)) > besideBins)
            continue;
        const Eigen::VectorXf tone = takeTone(channel, peak.frequency);
        if (std::min(above, below) > -onEdgeBins)
            inBand += tone;
    }
    return inBand;
}

double energyOf(const Channel& channel) {
    return arrayOf(channel.samples).cast<double>().square().sum() +
           arrayOf(channel.imaginary).cast<double>().square().sum();
}

/// Of one channel, which has no mean.
double energyInBand(Signal signal, double low, double high, Job& job) {
    Channel& channel = signal.channels.front();
    const double whole = energyOf(channel);
    const Eigen::VectorXf tones =
        signal.isComplex() ? Eigen::VectorXf() : takeTonesByTheEdges(channel, low, high, job);
    const Band band{Band::Type::BandPass, {low}, {high}, {Rolloff::Curve::Ideal}};
    filterInBlocks(signal, SignalGain({{band}}, signal), Border::Auto, job);
    Eigen::VectorXf::Map(channel.samples.data(), tones.size()) += tones;
    return std::min(energyOf(channel), whole);
}

} // namespace

double measureBandRms(const Trace& trace, Stretch stretch, double low, double high, Job& job) {
    stretch = stretch.within(trace.size());
    const auto size = static_cast<double>(stretch.size());
    double means[2] = {};
    for (int part = 0; part < trace.parts(); ++part)
        means[part] = meanOver(trace, stretch, part);
    // Within half a bin of zero, an edge takes in the drift too.
    low = low > 0 && low * size < 0.5 ? 0 : low;

    // Blocks bound the memory; they are filtered alone, and their energies add.
    const std::size_t blocks = stretch.size() / (std::size_t{1} << 21) + 1;
    double energy = 0;
    for (std::size_t b = 0; b < blocks; ++b) {
        Channel block;
        for (int part = 0; part < trace.parts(); ++part)
            for (std::size_t i = stretch.size() * b / blocks; i < stretch.size() * (b + 1) / blocks;
                 ++i)
                (part == 0 ? block.samples : block.imaginary)
                    .push_back(static_cast<float>(trace.at(stretch.begin + i, part) - means[part]));
        Job step = stepOf(job, b, blocks);
        energy += energyInBand({.channels = {std::move(block)}}, low, high, step);
    }
    return std::sqrt(energy / size);
}

} // namespace phasor
