#include "ui/workspaces/image/editing/shape_parts.h"

#include "app/steps/mask/image/image_mask.h"

namespace phasor {
namespace {

// In screen pixels, so that what is narrow can still be seen and grabbed.
constexpr double leastDiscRadius = 5;
constexpr double leastHandleGap = 14;

class PartMaker {
public:
    using Form = ShapePart::Form;
    using Role = ShapePart::Role;

    PartMaker(const Sampling& sampling, const Lens& lens) : m_sampling(sampling), m_lens(lens) {}

    std::vector<ShapePart> take() {
        std::stable_partition(m_parts.begin(), m_parts.end(),
                              [](const ShapePart& part) { return part.form != Form::Handle; });
        return std::move(m_parts);
    }

    void operator()(const Band& band) {
        if (band.usesLow())
            addRing(Role::Low, length(band.low));
        if (band.usesHigh())
            addRing(Role::High, length(band.high));
    }

    void operator()(const ImageNotch& spot) {
        addNotch(place(spot.fx, spot.fy), length(spot.radius), Role::Centre, true);
    }

    void operator()(const Wave& wave) {
        for (const int sign : {1, -1})
            m_parts.push_back({Form::Diamond,
                               Role::Centre,
                               m_lens.toScreen(sign * place(wave.fx, wave.fy)),
                               {},
                               6,
                               sign});
    }

    void operator()(const Wedge& wedge) {
        const double from = length(wedge.from);
        for (const double turn : {0.0, 180.0})
            for (const double side : {-0.5, 0.5}) {
                const double angle = wedge.angle + turn + side * wedge.opening;
                m_parts.push_back(
                    {Form::Rule, Role::Angle, polar(from, angle), polar(corner(), angle)});
            }
        addDirectionHandles(wedge.angle, from,
                            polar(0.7 * armLength(), wedge.angle + wedge.opening / 2));
    }

    void operator()(const Line& line) {
        const double from = length(line.from);
        const double halfWidth = length(line.halfWidth);
        const auto aside = [&](double distance) {
            return polar(distance, line.angle + 90) - m_lens.origin;
        };
        for (const double turn : {0.0, 180.0})
            for (const double side : {-1.0, 1.0}) {
                const QPointF offset = aside(side * std::max(halfWidth, 3.0));
                m_parts.push_back({Form::Rule, Role::Angle, polar(from, line.angle + turn) + offset,
                                   polar(corner(), line.angle + turn) + offset});
            }
        addDirectionHandles(line.angle, from,
                            polar(0.7 * armLength(), line.angle) +
                                aside(std::max(halfWidth, leastHandleGap)));
    }

    void operator()(const Lattice& lattice) {
        const double radius = length(lattice.radius);
        for (const gpu::Notch& notch : notchesOf(lattice, m_sampling))
            addNotch({notch.fx, notch.fy}, radius, Role::Nothing, false);
        addNotch(place(lattice.ax, lattice.ay), radius, Role::First, true);
        for (const auto& [role, point] : {std::pair{Role::First, place(lattice.ax, lattice.ay)},
                                          std::pair{Role::Second, place(lattice.bx, lattice.by)}})
            if (!point.isNull()) {
                m_parts.push_back(
                    {Form::Rule, Role::Nothing, m_lens.origin, m_lens.toScreen(point)});
                m_parts.push_back({Form::Handle, role, m_lens.toScreen(point)});
            }
    }

    template <class Other>
    void operator()(const Other& /*shape*/) {}

private:
    double length(const Frequency& frequency) const {
        return std::min(m_sampling.toNative(frequency), 2.0) * m_lens.scale;
    }
    QPointF place(const Frequency& fx, const Frequency& fy) const {
        return {std::remainder(m_sampling.toNative(fx), 1),
                std::remainder(m_sampling.toNative(fy), 1)};
    }
    QPointF polar(double distance, double degrees) const {
        return m_lens.origin + QLineF::fromPolar(distance, degrees).p2();
    }
    double corner() const { return 0.75 * m_lens.scale; }
    /// How far from the origin a handle can lie and be in view.
    double armLength() const {
        const double away = QLineF(m_lens.origin, m_lens.viewport.center()).length();
        return std::min(0.42 * m_lens.scale,
                        away + 0.42 * std::min(m_lens.viewport.width(), m_lens.viewport.height()));
    }

    void addRing(Role role, double radius) {
        m_parts.push_back({Form::Ring, role, m_lens.origin, {}, radius});
        m_parts.push_back({Form::Handle, role, polar(radius, 45)});
    }

    void addNotch(QPointF frequency, double radius, Role role, bool hasHandle) {
        for (const int sign : {1, -1})
            m_parts.push_back({Form::Disc,
                               role,
                               m_lens.toScreen(sign * frequency),
                               {},
                               std::max(radius, leastDiscRadius),
                               sign});
        const QPointF centre = m_lens.toScreen(frequency);
        if (hasHandle)
            m_parts.push_back({Form::Handle, Role::Radius,
                               centre + QPointF(std::max(radius, leastHandleGap), 0), centre});
    }

    void addDirectionHandles(double angle, double from, QPointF width) {
        m_parts.push_back({Form::Handle, Role::Angle, polar(armLength(), angle)});
        m_parts.push_back({Form::Handle, Role::Width, width});
        m_parts.push_back({Form::Handle, Role::From, polar(std::max(from, leastHandleGap), angle)});
    }

    const Sampling& m_sampling;
    const Lens& m_lens;
    std::vector<ShapePart> m_parts;
};

} // namespace

double ShapePart::distanceTo(QPointF position) const {
    const double distance = QLineF(at, position).length();
    if (form == Form::Ring)
        return std::abs(distance - radius);
    if (form != Form::Rule)
        return std::max(0.0, distance - radius);
    const QPointF span = other - at;
    const double along =
        QPointF::dotProduct(position - at, span) / std::max(QPointF::dotProduct(span, span), 1e-9);
    return QLineF(at + std::clamp(along, 0.0, 1.0) * span, position).length();
}

std::vector<ShapePart> partsOf(const Action& shape, const Sampling& sampling, const Lens& lens) {
    PartMaker maker(sampling, lens);
    try {
        std::visit(maker, shape);
    } catch (const Error&) {
        return {}; // The live job reports it.
    }
    return maker.take();
}

} // namespace phasor
