#include "app/data/numbers.h"
#include "ui/workspaces/image/editing/brush_stroke.h"
#include "ui/workspaces/image/editing/shape_parts.h"

namespace phasor {
namespace {

class PartMover {
public:
    using Role = ShapePart::Role;

    PartMover(const PartMove& move, const Sampling& sampling, const Lens& lens)
        : m_move(move), m_role(move.part.role), m_sampling(sampling), m_lens(lens) {}

    void operator()(Band& band) const {
        band.automatic = false;
        set(m_role == Role::Low ? band.low : band.high,
            std::max(reach(m_move.to), 0.5) / m_lens.scale, 3);
        if (band.usesLow() && band.usesHigh() &&
            m_sampling.toNative(band.low) > m_sampling.toNative(band.high))
            std::swap(band.low, band.high);
    }

    void operator()(ImageNotch& spot) const {
        if (m_role == Role::Radius)
            resize(spot.radius);
        else
            place(spot.fx, spot.fy);
    }

    void operator()(Wave& wave) const { place(wave.fx, wave.fy); }

    void operator()(Wedge& wedge) const {
        if (m_role == Role::Width)
            wedge.opening = std::clamp(
                std::round(20 * std::abs(turnFrom(wedge.angle, m_move.to))) / 10, 0.1, 180.0);
        else
            aim(wedge.angle, wedge.from);
    }

    void operator()(Line& line) const {
        const auto aside = [&](QPointF position) {
            return reach(position) *
                   std::abs(std::sin(qDegreesToRadians(turnFrom(line.angle, position))));
        };
        if (m_role == Role::Width)
            stretch(line.halfWidth, aside(m_move.from), aside(m_move.to));
        else
            aim(line.angle, line.from);
    }

    void operator()(Lattice& lattice) const {
        if (m_role == Role::Radius)
            resize(lattice.radius);
        else if (m_role == Role::First)
            place(lattice.ax, lattice.ay);
        else
            place(lattice.bx, lattice.by);
    }

    template <class Other>
    void operator()(Other& /*shape*/) const {}

private:
    double reach(QPointF position) const { return QLineF(m_lens.origin, position).length(); }
    double turnFrom(double angle, QPointF position) const {
        return std::remainder(QLineF(m_lens.origin, position).angle() - angle, 180);
    }

    void set(Frequency& frequency, double native, int digits) const {
        frequency = m_sampling.express(native, frequency.unit);
        frequency.value = asShown(frequency.value, digits);
    }

    /// In proportion, as a handle may stand further out than what it sets.
    void stretch(Frequency& frequency, double before, double after) const {
        const double native = m_sampling.toNative(frequency) * after / std::max(before, 1e-6);
        set(frequency, std::clamp(native, m_sampling.binWidth() / 10, 0.75), 3);
    }

    void resize(Frequency& radius) const {
        stretch(radius, QLineF(m_move.part.other, m_move.from).length(),
                QLineF(m_move.part.other, m_move.to).length());
    }

    void place(Frequency& fx, Frequency& fy) const {
        const QPointF free = m_lens.toWorld(m_move.part.at + m_move.to - m_move.from);
        const QPointF point =
            m_move.part.sign * m_move.peak.value_or(QPointF(roundedFor(m_lens, free.x()),
                                                            roundedFor(m_lens, free.y())));
        set(fx, std::clamp(point.x(), -0.5, 0.5), 6);
        set(fy, std::clamp(point.y(), -0.5, 0.5), 6);
    }

    void aim(double& angle, Frequency& from) const {
        if (m_role == Role::From) {
            stretch(from, reach(m_move.from), reach(m_move.to));
            return;
        }
        QLineF arm(m_lens.origin, m_move.to);
        arm.setAngle(arm.angle() - turnFrom(angle, m_move.from));
        angle = directionAt(arm.p2(), m_lens);
    }

    const PartMove& m_move;
    Role m_role;
    const Sampling& m_sampling;
    const Lens& m_lens;
};

} // namespace

Action moved(Action shape, const PartMove& move, const Sampling& sampling, const Lens& lens) {
    if (move.part.role != ShapePart::Role::Nothing)
        std::visit(PartMover(move, sampling, lens), shape);
    return shape;
}

double directionAt(QPointF position, const Lens& lens) {
    constexpr double snapPixels = 2.5;
    const QLineF arm(lens.origin, position);
    if (std::min(std::abs(arm.dx()), std::abs(arm.dy())) < snapPixels)
        return std::abs(arm.dx()) < std::abs(arm.dy()) ? 90 : 0;
    return static_cast<double>(std::lround(arm.angle() * 10) % 1800) / 10;
}

} // namespace phasor
