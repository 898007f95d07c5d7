#include "ui/workspaces/signal/erase_overlay.h"

#include "app/steps/mask/signal/erase.h"
#include "ui/theme/theme.h"
#include "ui/views/rectangle_grip.h"

namespace phasor {

std::optional<QRectF> EraseOverlay::outlineOf(const Step& step) const {
    const auto* erase = step.as<Erase>();
    const SignalAxes& axes = m_model.axes();
    if (erase == nullptr || !step.enabled || !axes.sampling.understands(erase->low.unit) ||
        !axes.sampling.understands(erase->high.unit))
        return std::nullopt;
    const double samples = samplesPerUnit(*erase, m_model.signal());
    const auto corner = [&](double time, const Frequency& frequency) {
        return QPointF(
            std::clamp(xAxis()->coordToPixel(axes.timeAt(time * samples)), -1e6, 1e6),
            std::clamp(yAxis()->coordToPixel(axes.sampling.toNative(frequency)), -1e6, 1e6));
    };
    return QRectF(corner(erase->from, erase->high), corner(erase->to, erase->low)).normalized();
}

Erase EraseOverlay::eraseWithin(const QRectF& outline) const {
    const SignalAxes& axes = m_model.axes();
    Erase erase{.unit = axes.timeUnit == "s" ? Erase::Unit::Seconds : Erase::Unit::Samples};
    const double samples = samplesPerUnit(erase, m_model.signal());
    const auto timeAt = [&](double x) {
        const auto at = [&](double pixel) {
            return axes.sampleAt(xAxis()->pixelToCoord(pixel)) / samples;
        };
        const double time =
            std::clamp(at(x), 0.0, static_cast<double>(m_model.signal().length()) / samples);
        return roundedTo(time, (at(x + 1) - at(x)) / 2);
    };
    const auto frequencyAt = [&](double y) {
        const QCPAxis* axis = yAxis();
        const double frequency =
            std::clamp(axis->pixelToCoord(y), m_model.signal().isComplex() ? -axes.rate / 2 : 0,
                       axes.rate / 2);
        return axes.sampling.express(
            roundedTo(frequency, (axis->pixelToCoord(y) - axis->pixelToCoord(y + 1)) / 2));
    };
    erase.from = timeAt(outline.left());
    erase.to = timeAt(outline.right());
    erase.low = frequencyAt(outline.bottom());
    erase.high = frequencyAt(outline.top());
    return erase;
}

std::optional<StepOverlay::Handle> EraseOverlay::handleAt(QPointF position) const {
    const auto handle = [this](int row, const RectangleGrip& grip) {
        return Handle{row, row < 0 ? Qt::CrossCursor : grip.cursor(), Text::tr("Move Rectangle"),
                      [this, grip](Step& step, QPointF to) {
                          step.action = eraseWithin(grip.draggedTo(to));
                      }};
    };
    for (auto row = static_cast<int>(m_document.rows().size()) - 1; row >= 0; --row)
        if (const auto outline = outlineOf(m_document.rows()[row]))
            if (const auto grip = RectangleGrip::at(position, *outline))
                return handle(row, *grip);
    if (m_model.tool() != SignalTool::Erase)
        return std::nullopt;
    return handle(-1, RectangleGrip::corner(position));
}

void EraseOverlay::draw(QCPPainter* painter) {
    const std::vector<Step>& filters = m_document.rows();
    for (int index = 0; index < std::ssize(filters); ++index)
        if (const auto outline = outlineOf(filters[index])) {
            const QRectF shown = outline->intersected(QRectF(clipRect()).adjusted(-9, -9, 9, 9));
            // The spectrogram is dark in either theme.
            const bool selected = index == m_document.selectedStep();
            painter->setPen(QPen(withAlpha(Qt::white, selected ? 1 : 0.7), selected ? 1.5 : 1,
                                 selected ? Qt::SolidLine : Qt::DashLine));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(shown);
        }
}

} // namespace phasor
