
#include "app/data/numbers.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/spectrum.h"
#include "app/steps/recipe.h"

namespace phasor {
namespace {

// Frequencies in this file are in Hz.
constexpr double mainsTolerance = 1.5;
constexpr double narrowestHumNotch = 1.5;
constexpr double widestHumNotch = 6;
constexpr double longestHumSegment = 16; ///< seconds; the mains drifts too much for a finer look
constexpr int mostHumHarmonics = 60;
/// With more lines than this, one comb is easier to handle than a list of notches.
constexpr std::size_t mostHumNotches = 12;

struct HumLine {
    int harmonic = 1;
    double frequency = 0;
    double spread = 0;     ///< the standard deviation of its frequency
    double prominence = 0; ///< its power over that of its surroundings
    double power = 0;
};

/// One channel's power from DC upwards.
class HumSpectrum {
public:
    explicit HumSpectrum(const Spectrum& spectrum) : m_spacing(spectrum.spacing()) {
        for (std::size_t k = spectrum.zeroBin(); k < spectrum.size(); ++k)
            m_power.push_back(std::pow(static_cast<double>(spectrum.magnitudes[k]), 2));
        m_rounding = 1e-13 * *std::ranges::max_element(m_power);
        // One noise bin in a million is 20 times the median; averaging narrows that.
        m_threshold = std::max(4.0, 1 + 19 / std::sqrt(spectrum.segments));
    }

    /// The strongest line within `tolerance` of `frequency`, if it stands clear of the noise.
    std::optional<HumLine> lineNear(double frequency, double tolerance) const {
        tolerance += m_spacing / 2;
        const auto first =
            static_cast<std::size_t>(std::max(1.0, std::ceil((frequency - tolerance) / m_spacing)));
        const std::size_t end = std::min(
            m_power.size() - 1, static_cast<std::size_t>((frequency + tolerance) / m_spacing) + 1);
        if (first >= end)
            return std::nullopt;
        const std::size_t top = std::max_element(&m_power[first], &m_power[end]) - m_power.data();
        const auto reach = static_cast<std::size_t>(std::max(12.0, 6 / m_spacing));
        const double floor = std::max(medianAround(m_power, top, reach), m_rounding);
        if (!(m_power[top] > m_threshold * floor) || m_power[top] < m_power[top - 1] ||
            m_power[top] < m_power[top + 1])
            return std::nullopt;
        return lineAt(top, floor);
    }

private:
    HumLine lineAt(std::size_t top, double floor) const {
        const double foot = std::max(2 * floor, 1e-5 * m_power[top]);
        const auto reach = static_cast<std::size_t>(std::max(3.0, widestHumNotch / 4 / m_spacing));
        std::size_t first = top - 1;
        std::size_t last = top + 1;
        while (first > 0 && top - first < reach && m_power[first] > foot)
            --first;
        while (last + 1 < m_power.size() && last - top < reach && m_power[last] > foot)
            ++last;
        double sum = 0, mean = 0, square = 0;
        for (std::size_t k = first; k <= last; ++k) {
            const double excess = std::max(0.0, m_power[k] - floor);
            const double offset = static_cast<double>(k) - static_cast<double>(top);
            sum += excess;
            mean += excess * offset;
            square += excess * offset * offset;
        }
        mean /= sum;
        constexpr double hannVariance = 1.0 / 3; // in squared bins: the width of a steady tone
        return {.frequency = (static_cast<double>(top) + mean) * m_spacing,
                .spread =
                    std::sqrt(std::max(0.0, square / sum - mean * mean - hannVariance)) * m_spacing,
                .prominence = m_power[top] / floor,
                .power = m_power[top]};
    }

    std::vector<double> m_power;
    double m_spacing;
    double m_rounding;
    double m_threshold;
};

std::optional<HumLine> clearestLine(const std::vector<HumSpectrum>& channels, int harmonic,
                                    double frequency, double tolerance) {
    std::optional<HumLine> best;
    for (const HumSpectrum& channel : channels)
        if (const auto line = channel.lineNear(frequency, tolerance))
            if (!best || line->prominence > best->prominence)
                best = line;
    if (best)
        best->harmonic = harmonic;
    return best;
}

/// Clear, steady and high harmonics pin the mains frequency best.
double mainsFrequency(const std::vector<HumLine>& lines) {
    double sum = 0;
    double weights = 0;
    for (const HumLine& line : lines) {
        sum += line.prominence * line.harmonic * line.frequency;
        weights += line.prominence * line.harmonic * line.harmonic;
    }
    return sum / weights;
}

std::vector<HumLine> harmonicsOf(const std::vector<HumSpectrum>& channels, const HumLine& seed,
                                 double binWidth) {
    std::vector<HumLine> lines = {seed};
    for (int n = 1; n <= mostHumHarmonics; ++n) {
        const double tolerance = binWidth / 2 + n * (0.01 + seed.spread / seed.harmonic);
        if (n != seed.harmonic)
            if (const auto line = clearestLine(channels, n, n * mainsFrequency(lines), tolerance))
                lines.push_back(*line);
    }
    std::ranges::sort(lines,
                      [](const HumLine& a, const HumLine& b) { return a.harmonic < b.harmonic; });
    return lines;
}

/// The best family of lines that starts from one of the first three harmonics of 50 or 60 Hz.
std::vector<HumLine> findHumLines(const std::vector<HumSpectrum>& channels, double binWidth) {
    std::vector<HumLine> best;
    double bestScore = 0;
    for (const double nominal : {50.0, 60.0})
        for (int n = 1; n <= 3; ++n) {
            const auto seed = clearestLine(channels, n, n * nominal, n * mainsTolerance);
            if (!seed || std::abs(seed->frequency / n - nominal) > mainsTolerance + binWidth / 10)
                continue;
            const std::vector<HumLine> lines = harmonicsOf(channels, *seed, binWidth);
            // A lone line at a multiple is as likely a note, unless it is right on the grid.
            if (n > 1 && lines.size() == 1 && std::abs(seed->frequency / n - nominal) > 0.2)
                continue;
            double score = 0;
            for (const HumLine& line : lines)
                score += std::log(line.prominence) / std::sqrt(line.harmonic);
            if (score > bestScore) {
                bestScore = score;
                best = lines;
            }
        }
    return best;
}

/// Harmonics above Nyquist, where a recorder with no anti-alias filter has folded them. Only a rich
/// hum pins their places well enough, and a strong or low line there is more likely the signal.
std::vector<HumLine> foldedLines(const std::vector<HumSpectrum>& channels,
                                 const std::vector<HumLine>& lines, double rate, double binWidth) {
    constexpr int highestFolded = 21;
    std::vector<HumLine> folded;
    const double mains = mainsFrequency(lines);
    for (int n = lines.back().harmonic + 1; lines.size() >= 3 && n <= highestFolded; ++n) {
        const double frequency = std::abs(n * mains - rate * std::round(n * mains / rate));
        const auto isThere = [&](const HumLine& line) {
            return std::abs(line.frequency - frequency) < narrowestHumNotch / 8;
        };
        if (n * mains <= rate / 2 || frequency < 1.5 * mains ||
            std::ranges::any_of(lines, isThere) || std::ranges::any_of(folded, isThere))
            continue;
        const auto line = clearestLine(channels, n, frequency, binWidth / 2 + 0.002 * n);
        if (line && line->power < lines.front().power / 100)
            folded.push_back(*line);
    }
    return folded;
}

Frequency hertz(double value, int digits) {
    return {asShown(value, digits), "Hz"};
}

/// Wide enough to take 30 dB off a line that wanders, and for the record's length to resolve.
Frequency notchWidthFor(double spread, double binWidth) {
    return hertz(std::max(3 * binWidth, std::clamp(10 * spread, narrowestHumNotch, widestHumNotch)),
                 2);
}

} // namespace

std::vector<Step> findHum(const Signal& signal, Job& job) {
    const Sampling sampling = Sampling::of(signal);
    if (!sampling.understands("Hz"))
        throw Error("finding hum needs a sample rate in Hz, which the file does not give. Set one "
                    "(--rate)");
    const double rate = rateOf(signal) / sampling.toNative({1, "Hz"});
    const auto size = static_cast<double>(signal.length());
    constexpr double fewestSeconds = 0.1;
    if (rate <= 100 || size / rate < fewestSeconds)
        return {};

    const double segment = std::exp2(std::floor(std::log2(longestHumSegment * rate)));
    const SpectrumOptions options{.segment =
                                      segment < size / 2 ? static_cast<std::size_t>(segment) : 0};
    std::vector<HumSpectrum> channels;
    double binWidth = 0;
    for (const Channel& channel : signal.channels) {
        Job step = stepOf(job, channels.size(), signal.channels.size());
        const Spectrum spectrum = measureSpectrum(Trace(channel), rate, options, step);
        binWidth = spectrum.spacing();
        channels.emplace_back(spectrum);
    }
    const std::vector<HumLine> lines = findHumLines(channels, binWidth);
    if (lines.empty())
        return {};

    const double mains = mainsFrequency(lines);
    if (lines.size() > mostHumNotches || signal.isComplex()) {
        std::vector<double> spreads(lines.size());
        std::ranges::transform(lines, spreads.begin(),
                               [](const HumLine& line) { return line.spread; });
        return {{Comb{hertz(mains, 7), notchWidthFor(medianOf(spreads), rate / size),
                      lines.back().harmonic}}};
    }
    std::vector<Step> notches;
    notches.reserve(lines.size());
    for (const HumLine& line : lines)
        notches.push_back(
            {Notch{hertz(line.harmonic * mains, 6), notchWidthFor(line.spread, rate / size)}});
    for (const HumLine& line : foldedLines(channels, lines, rate, binWidth))
        notches.push_back(
            {Notch{hertz(line.frequency, 6), notchWidthFor(line.spread, rate / size)}});
    return notches;
}

std::vector<Step> Hum::find(const Data& data, Job& job) {
    std::vector<Step> found = findHum(std::get<Signal>(data), job);
    if (found.empty())
        job.warn("no mains hum was found");
    return found;
}

} // namespace phasor
