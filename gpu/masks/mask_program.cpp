#include "gpu/masks/mask_program.h"

#include <algorithm>
#include <cmath>

namespace phasor::gpu::masks {
namespace {

using Kind = MaskStep::Kind;

/// Keeps ratios to a width finite.
constexpr double narrowestWidth = 1e-9;
constexpr double hardBelow = 0.02;

class MaskCompiler {
public:
    explicit MaskCompiler(std::span<const float> levels) : m_levels(levels) {}

    void add(const MaskLayer& layer) {
        m_softness = layer.softness < hardBelow ? 0 : std::min(layer.softness, 1.0);
        std::visit([this](const auto& shape) { addShape(shape); }, layer.shape);
        m_program.push_back(step(Kind::EndLayer, layer.strength, layer.inverted ? 1 : 0));
    }
    MaskProgram take() { return std::move(m_program); }

private:
    MaskStep step(Kind kind, double a, double b, double c = 0, double d = 0,
                  double radius = 0) const {
        const auto single = [](double value) { return static_cast<float>(value); };
        return {single(static_cast<int>(kind)),
                single(a),
                single(b),
                single(c),
                single(d),
                single(std::max(radius, narrowestWidth)),
                single(m_softness)};
    }

    void addShape(const PassBand& band) {
        const auto inverseSquare = [](const std::optional<double>& edge) {
            return edge ? std::pow(std::clamp(*edge, narrowestWidth, 1e9), -2) : 0;
        };
        const int order = band.curve == PassBand::Curve::Ideal      ? -1
                          : band.curve == PassBand::Curve::Gaussian ? 0
                                                                    : std::max(band.order, 1);
        const bool twoEdges = band.low && band.high;
        const double low = band.low.value_or(0);
        const double high = band.high.value_or(0);
        m_program.push_back(step(Kind::Band, inverseSquare(band.low), inverseSquare(band.high),
                                 order, twoEdges ? inverseSquare(high - low) : 0,
                                 std::sqrt(low * high)));
    }

    void addShape(const Fan& fan) {
        m_program.push_back(step(Kind::Fan, std::cos(fan.angle), std::sin(fan.angle),
                                 std::max(fan.from, narrowestWidth), 0, fan.halfOpening));
    }

    void addShape(const Strip& strip) {
        m_program.push_back(step(Kind::Strip, std::cos(strip.angle), std::sin(strip.angle),
                                 std::max(strip.from, narrowestWidth), 0, strip.halfWidth));
    }

    void addShape(const std::vector<Notch>& notches) {
        for (const Notch& notch : notches) {
            const float level =
                notch.toSurround && m_nextLevel < m_levels.size() ? m_levels[m_nextLevel++] : 0;
            const Segment point{notch.fx, notch.fy, notch.fx, notch.fy, notch.radius};
            addAliases(Kind::Notch, point, 1, level);
            const bool ownPartner = std::abs(std::remainder(2 * notch.fx, 1)) < 1e-9 &&
                                    std::abs(std::remainder(2 * notch.fy, 1)) < 1e-9;
            if (!ownPartner)
                addAliases(Kind::Notch, point, -1, level);
        }
    }

    void addShape(const std::vector<Segment>& segments) {
        for (const Segment& segment : segments)
            for (const int sign : {1, -1})
                addAliases(segment.erases ? Kind::Erase : Kind::Paint, segment, sign, 0);
    }

    /// A spectrum repeats with period 1, so a shape near one edge reaches in at the other.
    void addAliases(Kind kind, const Segment& segment, int sign, float level) {
        const double x = std::remainder(sign * segment.fx0, 1);
        const double y = std::remainder(sign * segment.fy0, 1);
        const double dx = sign * (segment.fx1 - segment.fx0);
        const double dy = sign * (segment.fy1 - segment.fy0);
        for (const int down : {-1, 0, 1})
            for (const int across : {-1, 0, 1}) {
                MaskStep alias = step(kind, x + across, y + down, x + across + dx, y + down + dy,
                                      segment.radius);
                alias.level = level;
                const float limit = 0.5F + alias.reach();
                if (std::min(alias.a, alias.c) <= limit && std::max(alias.a, alias.c) >= -limit &&
                    std::min(alias.b, alias.d) <= limit && std::max(alias.b, alias.d) >= -limit)
                    m_program.push_back(alias);
            }
    }

    std::span<const float> m_levels;
    std::size_t m_nextLevel = 0;
    double m_softness = 1;
    MaskProgram m_program;
};

} // namespace

float MaskStep::reach() const {
    constexpr float significandBits = 24;
    return 1.001F * radius * std::pow(significandBits, softness / 2);
}

MaskProgram compileMask(const Mask& mask, std::span<const float> levels) {
    MaskCompiler compiler(levels);
    for (const MaskLayer& layer : mask)
        compiler.add(layer);
    return compiler.take();
}

FrequencyAxis FrequencyAxis::ofDft(std::size_t length, double spacing) {
    return {length, 0, 1 / (static_cast<double>(length) * spacing), (length + 1) / 2};
}

FrequencyGrid FrequencyGrid::ofHalfSpectrum(const Shape& shape, const Spacing& spacing) {
    if (shape.size() < 2 || shape.size() > 3 || elementCount(shape) == 0)
        throw InvalidArgument("a mask needs data of two or three axes, none of them empty");
    const std::size_t width = shape.back();
    return {{width / 2 + 1, 0, 1 / (static_cast<double>(width) * spacing.inPlane)},
            FrequencyAxis::ofDft(shape[shape.size() - 2], spacing.inPlane),
            FrequencyAxis::ofDft(shape.size() == 3 ? shape[0] : 1, spacing.slices)};
}

} // namespace phasor::gpu::masks
