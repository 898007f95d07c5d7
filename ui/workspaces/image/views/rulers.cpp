#include "ui/workspaces/image/views/rulers.h"

#include "app/report/figure/scale.h"
#include "ui/theme/theme.h"

#include <QStyle>

namespace phasor {
namespace {

constexpr int tickLength = 4;

QFont rulerFont(QFont font) {
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

/// `line` is the height of a label. Side by side they need more room, unless that leaves too few.
std::vector<Tick> ticksOf(const Scale& scale, double line, bool level) {
    std::vector<Tick> roomy = scale.ticks(4.4 * line);
    return level && roomy.size() > 2 ? roomy : scale.ticks(2.8 * line);
}

} // namespace

int rulerRoom(const QFont& font, Qt::Edge edge, const QString& widestLabel) {
    const QFontMetrics metrics(rulerFont(font));
    const int labels =
        edge == Qt::BottomEdge ? metrics.height() : metrics.horizontalAdvance(widestLabel);
    return tickLength + 2 + labels + metrics.height() + 4;
}

void drawRuler(QPainter& painter, const QRectF& frame, const Ruler& ruler, int room) {
    const bool level = ruler.edge == Qt::BottomEdge;
    const bool falls = ruler.first > ruler.last;
    Scale scale({.minimum = std::min(ruler.first, ruler.last),
                 .maximum = std::max(ruler.first, ruler.last),
                 .reversed = falls},
                {}, 0);
    scale.place(level ? frame.left() : frame.top(), level ? frame.right() : frame.bottom());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(rulerFont(painter.font()));
    painter.setPen(QPen(theme().faintText, 0));
    const double line = painter.fontMetrics().height();
    const double outwards = ruler.edge == Qt::LeftEdge ? -1 : 1;
    const double base = level                        ? frame.bottom()
                        : ruler.edge == Qt::LeftEdge ? frame.left()
                                                     : frame.right();
    const double labels = base + outwards * (tickLength + 2);
    for (const Tick& tick : ticksOf(scale, line, level)) {
        if (tick.label.isEmpty())
            continue;
        const double at = scale.map(tick.value);
        const QLineF mark(base, at, base + outwards * tickLength, at);
        painter.drawLine(level ? QLineF(at, mark.x1(), at, mark.x2()) : mark);
        const int beside = Qt::AlignVCenter | (outwards < 0 ? Qt::AlignRight : Qt::AlignLeft);
        painter.drawText(level ? QRectF(at, labels, 0, 0) : QRectF(labels, at, 0, 0),
                         Qt::TextDontClip | (level ? Qt::AlignHCenter | Qt::AlignTop : beside),
                         tick.label);
    }
    const double outer = base + outwards * (room - 2 - line / 2);
    painter.translate(level ? QPointF(frame.center().x(), outer)
                            : QPointF(outer, frame.center().y()));
    painter.rotate(level ? 0 : -90);
    painter.drawText(QRectF(), Qt::TextDontClip | Qt::AlignCenter, ruler.title);
    painter.restore();
}

void drawBadge(QPainter& painter, const QRectF& frame, Qt::Alignment corner, const QString& text) {
    constexpr int inset = 6;
    painter.save();
    painter.setFont(rulerFont(painter.font()));
    const QSize size = painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(14, 4);
    const QRect room = frame.toRect().adjusted(inset, inset, -inset, -inset);
    if (size.width() <= room.width() && size.height() <= room.height()) {
        const QRect pill = QStyle::alignedRect(Qt::LeftToRight, corner, size, room);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0, 0, 0, 150));
        painter.drawRoundedRect(pill, 4, 4);
        painter.setPen(Qt::white);
        painter.drawText(pill, Qt::AlignCenter, text);
    }
    painter.restore();
}

void drawOutlined(QPainter& painter, const QColor& colour, double width,
                  const std::function<void()>& draw) {
    painter.setPen(QPen(QColor(0, 0, 0, colour.alpha() / 2), width + 2));
    draw();
    painter.setPen(QPen(colour, width));
    draw();
}

} // namespace phasor
