#include "ui/workspaces/signal/erase_overlay.h"

#include "app/analysis/signal/erase.h"
#include "ui/theme/theme.h"

namespace phasor {
namespace {

constexpr Qt::Edges allSides = Qt::LeftEdge | Qt::RightEdge | Qt::TopEdge | Qt::BottomEdge;

} // namespace

EraseOverlay::EraseOverlay(PlotView* plot, SignalModel& model) : PlotOverlay(plot), m_model(model) {
    connect(&model.document(), &Document::recipeChanged, this, &PlotOverlay::repaint);
    connect(&model.document(), &Document::selectionChanged, this, &PlotOverlay::repaint);
}

std::optional<QRectF> EraseOverlay::outlineOf(const Filter& filter) const {
    const auto* erase = std::get_if<Erase>(&filter.shape);
    const SignalAxes& axes = m_model.axes();
    if (erase == nullptr || !filter.enabled || !axes.sampling.understands(erase->low.unit) ||
        !axes.sampling.understands(erase->high.unit))
        return std::nullopt;
    const double samples = samplesPerUnit(*erase, m_model.signal());
    const auto corner = [&](double time, const Frequency& frequency) {
        return QPointF(
            std::clamp(parentPlot()->xAxis->coordToPixel(axes.timeAt(time * samples)), -1e6, 1e6),
            std::clamp(parentPlot()->yAxis->coordToPixel(axes.sampling.toNative(frequency)), -1e6,
                       1e6));
    };
    return QRectF(corner(erase->from, erase->high), corner(erase->to, erase->low)).normalized();
}

std::optional<EraseOverlay::Grip> EraseOverlay::gripAt(QPointF position) const {
    constexpr double reach = 5;
    const std::vector<Filter>& filters = m_model.document().recipe().filters;
    for (auto index = static_cast<int>(filters.size()) - 1; index >= 0; --index) {
        const auto outline = outlineOf(filters[index]);
        if (!outline || !outline->adjusted(-reach, -reach, reach, reach).contains(position))
            continue;
        Qt::Edges edges;
        if (std::abs(position.x() - outline->right()) <= reach)
            edges |= Qt::RightEdge;
        else if (std::abs(position.x() - outline->left()) <= reach)
            edges |= Qt::LeftEdge;
        if (std::abs(position.y() - outline->top()) <= reach)
            edges |= Qt::TopEdge;
        else if (std::abs(position.y() - outline->bottom()) <= reach)
            edges |= Qt::BottomEdge;
        return Grip{index, *outline, edges == Qt::Edges() ? allSides : edges, position};
    }
    return std::nullopt;
}

Erase EraseOverlay::eraseWithin(const QRectF& outline) const {
    const SignalAxes& axes = m_model.axes();
    Erase erase{.unit = axes.timeUnit == "s" ? Erase::Unit::Seconds : Erase::Unit::Samples};
    const double samples = samplesPerUnit(erase, m_model.signal());
    const auto timeAt = [&](double x) {
        const auto at = [&](double pixel) {
            return axes.sampleAt(parentPlot()->xAxis->pixelToCoord(pixel)) / samples;
        };
        const double time =
            std::clamp(at(x), 0.0, static_cast<double>(m_model.signal().length()) / samples);
        return roundedTo(time, (at(x + 1) - at(x)) / 2);
    };
    const auto frequencyAt = [&](double y) {
        const QCPAxis* axis = parentPlot()->yAxis;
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

bool EraseOverlay::press(QPointF position, Qt::KeyboardModifiers /*modifiers*/) {
    m_grip = gripAt(position);
    if (!m_grip && m_model.tool() == SignalTool::Erase)
        m_grip = Grip{-1, QRectF(position, position), Qt::RightEdge | Qt::BottomEdge, position};
    if (!m_grip)
        return false;
    m_model.document().beginGesture();
    if (m_grip->filter >= 0)
        m_model.document().selectFilter(m_grip->filter);
    return true;
}

void EraseOverlay::drag(QPointF position) {
    if (!m_grip)
        return;
    const QPointF shift = position - m_grip->from;
    const auto moved = [&](Qt::Edge edge, double by) {
        return m_grip->edges.testFlag(edge) ? by : 0;
    };
    const QRectF outline =
        m_grip->outline
            .adjusted(moved(Qt::LeftEdge, shift.x()), moved(Qt::TopEdge, shift.y()),
                      moved(Qt::RightEdge, shift.x()), moved(Qt::BottomEdge, shift.y()))
            .normalized();
    Document& document = m_model.document();
    if (m_grip->filter >= 0) {
        document.editFilter(m_grip->filter, Text::tr("Move Rectangle"),
                            [&](Filter& filter) { filter.shape = eraseWithin(outline); });
    } else if (shift.manhattanLength() >= 4) {
        document.addFilter(eraseWithin(outline));
        m_grip->filter = document.selectedFilter();
    }
}

void EraseOverlay::release(QPointF /*position*/) {
    m_grip.reset();
    m_model.document().endGesture();
}

std::optional<Qt::CursorShape> EraseOverlay::cursorAt(QPointF position) const {
    const auto grip = gripAt(position);
    if (!grip)
        return m_model.tool() == SignalTool::Erase ? std::optional(Qt::CrossCursor) : std::nullopt;
    const bool across = grip->edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge);
    const bool down = grip->edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge);
    if (across && down)
        return Qt::SizeAllCursor;
    return across ? Qt::SizeHorCursor : Qt::SizeVerCursor;
}

void EraseOverlay::draw(QCPPainter* painter) {
    const std::vector<Filter>& filters = m_model.document().recipe().filters;
    for (int index = 0; index < std::ssize(filters); ++index)
        if (const auto outline = outlineOf(filters[index])) {
            const QRectF shown = outline->intersected(QRectF(clipRect()).adjusted(-9, -9, 9, 9));
            // The spectrogram is dark in either theme.
            const bool selected = index == m_model.document().selectedFilter();
            painter->setPen(QPen(withAlpha(Qt::white, selected ? 1 : 0.7), selected ? 1.5 : 1,
                                 selected ? Qt::SolidLine : Qt::DashLine));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(shown);
        }
}

} // namespace phasor
