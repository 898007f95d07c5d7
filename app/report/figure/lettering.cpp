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
    constexpr double leastScale = 0.75;
    text = metrics.elidedText(text.replace(notInXml, " "), Qt::ElideMiddle, room / leastScale);
    const double width = metrics.horizontalAdvance(text);
    const double scale = width > room ? std::max(room / width, leastScale) : 1;
    m_painter.save();
    m_painter.translate(anchor);
    m_painter.scale(scale, scale);
    m_painter.setFont(fontOf(style));
    m_painter.setPen(inked(style.colour));
    m_painter.drawText(QPointF(-align * width, metrics.capHeight() / 2), text);
    m_painter.restore();
}

} // namespace phasor
