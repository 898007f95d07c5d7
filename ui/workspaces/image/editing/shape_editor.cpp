#include "ui/workspaces/image/editing/shape_editor.h"

#include "app/data/numbers.h"
#include "app/pipeline/image/spectrum_probe.h"
#include "ui/theme/theme.h"
#include "ui/workspaces/image/views/rulers.h"

namespace phasor {
namespace {

using Form = ShapePart::Form;
using Role = ShapePart::Role;

// In screen pixels.
constexpr double grabReach = 6;
constexpr double clickSnapReach = 9;
constexpr double dragSnapReach = 5;
constexpr double clickWobble = 3;

/// The spectrum is dark in both themes, and mostly warm.
const QColor outlineColour(0x6fd8ff);

void drawPart(QPainter& painter, const ShapePart& part) {
    if (part.form == Form::Rule) {
        painter.drawLine(part.at, part.other);
    } else if (part.form == Form::Diamond) {
        const QPointF across(part.radius, 0);
        const QPointF down(0, part.radius);
        painter.drawPolygon(
            QPolygonF({part.at - across, part.at - down, part.at + across, part.at + down}));
    } else {
        const double radius = part.form == Form::Handle ? 4 : part.radius;
        painter.drawEllipse(part.at, radius, radius);
    }
}

Frequency perPixel(double value, int digits) {
    return {asShown(value, digits), "/px"};
}

bool addsShapes(ImageTool tool) {
    return tool >= ImageTool::LowPass && tool <= ImageTool::Lattice;
}

} // namespace

void ShapeEditor::setProbe(std::shared_ptr<const SpectrumProbe> probe, int slice) {
    m_probe = std::move(probe);
    m_slice = slice;
}

Action ShapeEditor::shownShape(int step) const {
    Action shape = m_document.rows()[step].action;
    if (auto* band = std::get_if<Band>(&shape); band != nullptr && band->automatic)
        band->high = m_cutoff.value_or(Frequency{1, "/px"});
    return shape;
}

void ShapeEditor::draw(QPainter& painter, const Lens& lens,
                       const std::optional<QPointF>& cursor) const {
    const std::vector<Step>& steps = m_document.rows();
    const int selected = m_document.selectedStep();
    painter.setBrush(Qt::NoBrush);
    // Hairlines are far quicker to draw, which counts when there are many notches.
    painter.setPen(QPen(withAlpha(outlineColour, steps.size() > 20 ? 0.5 : 0.85), 1));
    for (int index = 0; index < std::ssize(steps); ++index)
        if (steps[index].enabled && index != selected)
            for (const ShapePart& part : partsOf(shownShape(index), m_document.sampling(), lens))
                if (part.form != Form::Handle)
                    drawPart(painter, part);
    if (selected >= 0 && steps[selected].enabled)
        for (const ShapePart& part : partsOf(shownShape(selected), m_document.sampling(), lens)) {
            const bool isHandle = part.form == Form::Handle;
            painter.setBrush(isHandle ? QBrush(Qt::white) : Qt::NoBrush);
            drawOutlined(painter, isHandle ? Qt::white : outlineColour, 1.5,
                         [&] { drawPart(painter, part); });
        }

    painter.setBrush(Qt::NoBrush);
    if (cursor && m_choice.paintsSpectrum()) {
        for (const QPointF centre : {*cursor, 2 * lens.origin - *cursor})
            drawOutlined(painter, Qt::white, 1, [&] {
                drawPart(painter, {Form::Disc, {}, centre, {}, 1.0 * m_choice.brushRadius});
            });
    } else if (cursor && !m_grab &&
               (m_choice.tool == ImageTool::Notch || m_choice.tool == ImageTool::Lattice)) {
        if (const auto peak = peakAt(*cursor, lens, clickSnapReach))
            drawOutlined(painter, Qt::white, 1, [&] {
                drawPart(painter, {Form::Disc, {}, lens.toScreen(*peak), {}, 8});
            });
    }
}

std::optional<QPointF> ShapeEditor::peakAt(QPointF position, const Lens& lens, double reach,
                                           double* radius) const {
    const auto peak = m_probe
                          ? m_probe->peakNear(lens.toWorld(position), reach / lens.scale, m_slice)
                          : std::nullopt;
    if (!peak)
        return std::nullopt;
    if (radius != nullptr)
        *radius = peak->radius;
    return peak->frequency;
}

/// A lattice is taken for square, as print screens are, unless the spectrum shows it hexagonal.
QPointF ShapeEditor::secondLatticePoint(QPointF first, bool snaps, const Lens& lens) const {
    const QPointF quarterTurn(first.y(), -first.x());
    if (!snaps || !m_probe)
        return quarterTurn;
    if (const auto neighbour = m_probe->hexagonalNeighbour(first, m_slice))
        return *neighbour;
    return peakAt(lens.toScreen(quarterTurn), lens, clickSnapReach).value_or(quarterTurn);
}

// Handles win over outlines, and small shapes over rings and rules that pass through them.
std::optional<ShapeEditor::Grab> ShapeEditor::grabAt(QPointF position, const Lens& lens) const {
    const std::vector<Step>& steps = m_document.rows();
    std::optional<Grab> best;
    double least = INFINITY;
    for (int index = 0; index < std::ssize(steps); ++index) {
        const bool selected = index == m_document.selectedStep();
        if (!steps[index].enabled)
            continue;
        for (const ShapePart& part : partsOf(shownShape(index), m_document.sampling(), lens)) {
            const bool isHandle = part.form == Form::Handle;
            const bool isLong = part.form == Form::Ring || part.form == Form::Rule;
            // A tool that adds shapes must be able to add one on another's long outline.
            const bool offered = isHandle ? selected : !isLong || !addsShapes(m_choice.tool);
            const double distance = part.distanceTo(position);
            const double rank = distance +
                                (isHandle ? -20
                                 : isLong ? 10
                                          : 0) +
                                (part.role == Role::Nothing ? 1 : 0);
            if (offered && distance <= (isHandle || isLong ? grabReach : 2) && rank < least) {
                least = rank;
                best = {index, shownShape(index), {part, position, position}};
            }
        }
    }
    return best;
}

/// The shape that the chosen tool adds at `position`, held by the part that a drag goes on to set.
std::optional<ShapeEditor::Grab> ShapeEditor::newShape(QPointF position, bool snaps,
                                                       const Lens& lens) const {
    const QPointF free = lens.toWorld(position);
    const double bin = m_document.sampling().binWidth();
    double radius = std::max(2 * bin, 4 / lens.scale);
    const QPointF point =
        (snaps ? peakAt(position, lens, clickSnapReach, &radius) : std::nullopt)
            .value_or(QPointF(roundedFor(lens, free.x()), roundedFor(lens, free.y())));
    const Frequency fx = perPixel(point.x(), 6);
    const Frequency fy = perPixel(point.y(), 6);
    const double distance = std::max(std::hypot(free.x(), free.y()), bin / 2);
    const Frequency edge = perPixel(distance, 3);
    const auto held = [&](const Action& shape, Role role, QPointF at = {}) {
        return Grab{-1,
                    shape,
                    {{Form::Handle, role, at.isNull() ? position : at, lens.toScreen(point)},
                     at.isNull() ? position : at}};
    };
    switch (m_choice.tool) {
    case ImageTool::LowPass:
        return held(Band{Band::Type::LowPass, perPixel(distance / 3, 3), edge}, Role::High);
    case ImageTool::HighPass:
        return held(Band{Band::Type::HighPass, edge, perPixel(distance * 3, 3)}, Role::Low);
    case ImageTool::BandPass:
        return held(Band{Band::Type::BandPass, edge, perPixel(distance * 1.5, 3)}, Role::High);
    case ImageTool::Notch:
        return held(ImageNotch{fx, fy, perPixel(radius, 3)}, Role::Radius,
                    lens.toScreen(point + QPointF(radius, 0)));
    case ImageTool::Wedge:
        return held(Wedge{directionAt(position, lens)}, Role::Angle);
    case ImageTool::Line:
        return held(Line{directionAt(position, lens)}, Role::Angle);
    case ImageTool::Lattice: {
        const QPointF second = secondLatticePoint(point, snaps, lens);
        return held(
            Lattice{fx, fy, perPixel(second.x(), 6), perPixel(second.y(), 6), perPixel(radius, 3)},
            Role::Second);
    }
    default:
        return std::nullopt;
    }
}

std::optional<Qt::CursorShape> ShapeEditor::cursorAt(QPointF position, const Lens& lens) const {
    if (m_choice.paintsSpectrum())
        return Qt::CrossCursor;
    if (const auto grab = grabAt(position, lens))
        return grab->move.part.role == Role::Nothing ? Qt::PointingHandCursor : Qt::SizeAllCursor;
    return addsShapes(m_choice.tool) ? std::optional(Qt::CrossCursor) : std::nullopt;
}

bool ShapeEditor::press(QPointF position, Qt::KeyboardModifiers modifiers, const Lens& lens) {
    m_added = false;
    if (m_choice.paintsSpectrum()) {
        m_stroke.emplace(m_document, BrushStroke::Target::Spectrum,
                         m_choice.tool == ImageTool::Eraser, m_choice.brushRadius, lens, position);
        return true;
    }
    m_grab = grabAt(position, lens);
    if (m_grab) {
        m_document.beginGesture();
        m_document.selectStep(m_grab->step);
    } else if ((m_grab = newShape(position, !modifiers.testFlag(Qt::ShiftModifier), lens))) {
        m_document.beginGesture();
        m_document.addStep(m_grab->shape);
        m_grab->step = m_document.selectedStep();
        m_grab->shape = m_document.rows()[m_grab->step].action;
        m_grab->move.to = position;
        m_added = m_choice.tool != ImageTool::Notch;
    }
    return m_grab.has_value();
}

void ShapeEditor::drag(QPointF position, Qt::KeyboardModifiers modifiers, const Lens& lens) {
    if (m_stroke)
        m_stroke->moveTo(position);
    if (!m_grab || (!m_grab->started && QLineF(m_grab->move.to, position).length() < clickWobble))
        return;
    m_grab->started = true;
    PartMove& move = m_grab->move;
    move.to = position;
    const bool isPoint = move.part.role == Role::Centre || move.part.role >= Role::First;
    move.peak = isPoint && !modifiers.testFlag(Qt::ShiftModifier)
                    ? peakAt(move.part.at + move.to - move.from, lens, dragSnapReach)
                    : std::nullopt;
    // An undo in the middle of the drag may have taken the shape, or the calibration, away.
    if (partsOf(m_grab->shape, m_document.sampling(), lens).empty())
        return;
    const Action shape = moved(m_grab->shape, move, m_document.sampling(), lens);
    m_document.editStep(m_grab->step, ZoomView::tr("Move Shape"), [&](Step& step) {
        if (step.action.index() == shape.index())
            step.action = shape;
    });
}

bool ShapeEditor::release() {
    m_grab.reset();
    m_stroke.reset();
    m_document.endGesture();
    return m_added;
}

} // namespace phasor
