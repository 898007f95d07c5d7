#pragma once

#include "app/report/figure.h"

#include <QFont>
#include <QPainter>

namespace phasor {

struct TextStyle {
    int pixels;
    QRgb colour;
    QFont::Weight weight = QFont::Normal;
};

inline constexpr TextStyle titleStyle{15, 0x14181e, QFont::DemiBold};
inline constexpr TextStyle labelStyle{13, 0x14181e};
inline constexpr TextStyle smallStyle{12, 0x2c333d};

/// Writes in a figure's font, and turns greys light for a dark one.
class Lettering {
public:
    Lettering(QPainter& painter, const Figure& figure) : m_painter(painter), m_figure(figure) {}

    QColor inked(QRgb grey) const {
        return m_figure.dark
                   ? QColor::fromHsl(215, 25, std::min(275 - QColor(grey).lightness(), 255))
                   : QColor(grey);
    }
    QColor ground() const { return m_figure.dark ? QColor(0x15181e) : Qt::white; }
    /// What inked() turns white.
    QRgb white() const { return m_figure.dark ? 0x000000 : 0xffffff; }

    double widthOf(const QString& text, const TextStyle& style) const;
    /// `anchor` is at mid-height, and `align` of the way along the text. Text that is longer
    /// than `room` shrinks a little, and then loses its middle, as its end may be a unit.
    void draw(const QPointF& anchor, double align, QString text, const TextStyle& style,
              double room = 1e4) const;

private:
    QFont fontOf(const TextStyle& style) const;

    QPainter& m_painter;
    const Figure& m_figure;
};

} // namespace phasor
