#include "ui/workspaces/signal/time_overlay.h"

#include "ui/theme/theme.h"

namespace phasor {

TimeOverlay::TimeOverlay(PlotView* plot, SignalModel& model, Player& player)
    : PlotOverlay(plot), m_model(model), m_player(player) {
    connect(&model, &SignalModel::settingsChanged, this, &PlotOverlay::repaint);
    connect(&player, &Player::moved, this, &PlotOverlay::repaint);
    connect(plot, &PlotView::clicked, this, &TimeOverlay::click);
}

double TimeOverlay::pixelOf(double sample) const {
    return std::clamp(xAxis()->coordToPixel(m_model.axes().timeAt(sample)), -1e5, 1e5);
}

std::size_t TimeOverlay::sampleAt(QPointF position) const {
    const double sample = std::round(m_model.axes().sampleAt(xAxis()->pixelToCoord(position.x())));
    const std::size_t length = m_model.signal().length();
    return sample >= static_cast<double>(length - 1)
               ? length
               : static_cast<std::size_t>(std::max(sample, 0.0));
}

std::optional<std::size_t> TimeOverlay::endOpposite(QPointF position) const {
    constexpr double reach = 5;
    const auto& selection = m_model.settings().selection;
    const auto isAt = [&](std::size_t sample) {
        return std::abs(pixelOf(static_cast<double>(sample)) - position.x()) <= reach;
    };
    if (selection && isAt(selection->end))
        return selection->begin;
    if (selection && isAt(selection->begin))
        return selection->end;
    return std::nullopt;
}

bool TimeOverlay::dragSelects() const {
    const auto* plot = qobject_cast<const PlotView*>(parentPlot());
    return m_model.tool() == SignalTool::Select ||
           !(plot->isZoomed(Qt::Horizontal) || plot->isZoomed(Qt::Vertical));
}

bool TimeOverlay::press(QPointF position, Qt::KeyboardModifiers modifiers) {
    const auto opposite = endOpposite(position);
    if (!opposite && !dragSelects() && !modifiers.testFlag(Qt::ShiftModifier))
        return false;
    m_anchor = opposite.value_or(sampleAt(position));
    m_pressedAt = position;
    m_moved = false;
    m_model.setDragging(true);
    return true;
}

void TimeOverlay::drag(QPointF position) {
    m_moved = m_moved || std::abs(position.x() - m_pressedAt.x()) >= 3;
    if (m_moved)
        m_model.change([&, here = sampleAt(position)](AnalyserSettings& settings) {
            settings.selection = Stretch{std::min(m_anchor, here), std::max(m_anchor, here)};
        });
}

void TimeOverlay::release(QPointF position) {
    if (!m_moved)
        click(xAxis()->pixelToCoord(position.x()));
    m_model.setDragging(false);
}

void TimeOverlay::click(double time) {
    const double sample = m_model.axes().sampleAt(time);
    // A click inside the selection may be half of the double click that fits the view.
    const Stretch stretch = m_model.stretch();
    const bool inside =
        sample >= static_cast<double>(stretch.begin) && sample < static_cast<double>(stretch.end);
    if (m_model.settings().selection && inside && m_model.tool() != SignalTool::Select)
        return;
    m_model.set(&AnalyserSettings::selection, {});
    m_player.setStart(sample);
}

std::optional<Qt::CursorShape> TimeOverlay::cursorAt(QPointF position) const {
    if (endOpposite(position))
        return Qt::SizeHorCursor;
    // With the pointer there is no cursor of its own, so that a double click still fits the view.
    return m_model.tool() == SignalTool::Select ? std::optional(Qt::IBeamCursor) : std::nullopt;
}

void TimeOverlay::draw(QCPPainter* painter) {
    const QRectF area = clipRect();
    const auto lineAt = [&](double x) {
        painter->drawLine(QLineF(std::round(x), area.top(), std::round(x), area.bottom()));
    };
    const Stretch kept = m_model.kept();
    for (const Stretch cut : {Stretch{0, kept.begin}, Stretch{kept.end, m_model.signal().length()}})
        if (cut.size() > 0) {
            const QRectF gone(QPointF(pixelOf(static_cast<double>(cut.begin)), area.top()),
                              QPointF(pixelOf(static_cast<double>(cut.end)), area.bottom()));
            painter->fillRect(gone & area, withAlpha(theme().canvas, 0.8));
            painter->fillRect(gone & area, QBrush(theme().border, Qt::BDiagPattern));
        }
    const auto& selection = m_model.settings().selection;
    if (selection) {
        const double left = pixelOf(static_cast<double>(selection->begin));
        const double right = pixelOf(static_cast<double>(selection->end));
        const QColor veil = withAlpha(theme().canvas, 0.55);
        painter->fillRect(QRectF(QPointF(area.left() - 1, area.top() - 1),
                                 QPointF(std::max(left, area.left() - 1), area.bottom())),
                          veil);
        painter->fillRect(
            QRectF(QPointF(std::min(right, area.right()), area.top() - 1), area.bottomRight()),
            veil);
        painter->setPen(QPen(theme().text, 1));
        lineAt(left);
        lineAt(right);
    }
    if (m_player.isPlaying())
        painter->setPen(QPen(theme().text, 1.5));
    else if (!selection && m_player.position() > 0)
        painter->setPen(QPen(withAlpha(theme().text, 0.5), 1, Qt::DotLine));
    else
        return;
    lineAt(pixelOf(m_player.position()));
}

} // namespace phasor
