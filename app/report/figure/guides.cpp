#include "app/report/figure/guides.h"

#include "app/report/figure/lettering.h"

#include <algorithm>

namespace phasor {

void shadeRejected(QPainter& painter, const Figure& figure, const Scale& x, const QRectF& area) {
    if (!figure.gain)
        return;
    // A column is a unit wide, so that the narrowest notch still prints.
    QImage shade(static_cast<int>(area.width()), 1, QImage::Format_ARGB32);
    for (int column = 0; column < shade.width(); ++column) {
        const double gain =
            figure.gain(x.valueAt(area.left() + column), x.valueAt(area.left() + column + 1));
        QColor colour = rejectedShade;
        colour.setAlpha(qRound(rejectedShade.alpha() * std::clamp(1 - gain, 0.0, 1.0)));
        shade.setPixelColor(column, 0, colour);
    }
    painter.drawImage(area, shade);
}

void drawGuides(QPainter& painter, const Figure& figure, const Scale& x, const QRectF& area) {
    const Lettering lettering(painter, figure);
    std::vector<QRectF> labels;
    QStringList texts;
    painter.setPen(QPen(lettering.inked(0x6b7480), 0.8, Qt::DashLine));
    for (const FigureMarker& guide : figure.guides) {
        const double place = x.map(guide.x);
        if (!(place >= area.left() && place <= area.right()))
            continue;
        painter.drawLine(QLineF(place, area.top(), place, area.bottom()));
        QRectF box(place + 1, area.bottom() - 16, lettering.widthOf(guide.label, smallStyle) + 4,
                   14);
        if (box.right() > area.right())
            box.moveRight(place - 1);
        if (std::ranges::any_of(labels, [&](const QRectF& other) { return other.intersects(box); }))
            continue;
        labels.push_back(box);
        texts << guide.label;
    }
    for (qsizetype index = 0; index < texts.size(); ++index) {
        painter.fillRect(labels[index], lettering.ground());
        lettering.draw(labels[index].center(), 0.5, texts[index], smallStyle);
    }
}

} // namespace phasor
