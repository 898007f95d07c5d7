#include "ui/workspaces/stroke/plot_note.h"

#include "ui/theme/theme.h"

namespace phasor {

void PlotNote::setText(const QString& text) {
    if (std::exchange(m_text, text) != text)
        parentPlot()->replot(QCustomPlot::rpQueuedReplot);
}

void PlotNote::draw(QCPPainter* painter) {
    QFont font = parentPlot()->font();
    font.setPointSizeF(font.pointSizeF() * 1.2);
    painter->setFont(font);
    painter->setPen(theme().faintText);
    painter->drawText(clipRect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                      m_text);
}

} // namespace phasor
