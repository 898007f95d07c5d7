#include "app/report/figure/lettering.h"

#include <QFontMetricsF>
#include <QGuiApplication>
#include <QRegularExpression>

namespace phasor {

QFont Lettering::fontOf(const TextStyle& style) const {
    QFont font = m_figure.font.isEmpty() ? QGuiApplication::font() : QFont(m_figure.font);
    font.setPixelSize(style.pixels);
    font.setWeight(style.weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Coloured fringes suit one screen, and no paper.
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

double Lettering::widthOf(const QString& text, const TextStyle& style) const {
    return QFontMetricsF(fontOf(style)).horizontalAdvance(text);
}

void Lettering::draw(const QPointF& anchor, double align, QString text, const TextStyle& style,
                     double room) const {
    static const QRegularExpression notInXml(R"([\x00-\x1f\x{fffe}\x{ffff}])");
    const QFontMetricsF metrics(fontOf(style));
    text = metrics.elidedText(text.replace(notInXml, " "), Qt::ElideRight, room);
    m_painter.setFont(fontOf(style));
    m_painter.setPen(inked(style.colour));
    m_painter.drawText(
        anchor + QPointF(-align * metrics.horizontalAdvance(text), metrics.capHeight() / 2), text);
}

} // namespace phasor
